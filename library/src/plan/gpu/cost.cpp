#include "plan/gpu/cost.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plan/gpu/banks.h"
#include "plan/gpu/radices.h"
#include "plan/numbers.h"

namespace splitfft {
namespace {

// Each contiguous run costs this many bytes more: runs of 32 bytes get 57% of the bandwidth, and of 128 bytes 84%.
constexpr double run_overhead_bytes = 24;
// The same for the pieces of one instruction, which the caches join.
constexpr double access_overhead_bytes = 10;
constexpr double on_chip_bytes_a_cycle = 128;  // of shared memory, and of the first cache
constexpr double barrier_cycles = 16;
constexpr double thread_start_instructions = 30, item_instructions = 14, stage_instructions = 6;
constexpr double any_length_instructions = 9;             // for each value in each step
constexpr int base_registers = 18, most_registers = 232;  // a little under what an instruction can name
constexpr int least_waves = 8, most_blocks = 16;
constexpr int driver_shared_bytes = 1024;  // NVIDIA keeps this much for each block

constexpr int largest_prime_of(int radix) {
    for (const int prime : {2, 3, 5})
        while (radix % prime == 0 && radix > prime) radix /= prime;
    return radix;
}

}  // namespace

CostModel::CostModel(const Work& work, const Target& target, const Preferences& preferences, bool in_cache)
    : work_(work),
      target_(target),
      preferences_(preferences),
      value_bytes_(2 * scalar_bytes(work.arithmetic)),
      arithmetic_rate_(work.arithmetic == Precision::f64 ? target.f64_a_cycle : target.f32_a_cycle),
      bytes_{bytes_loaded(work), bytes_stored(work)} {
    for (double& bytes : bytes_) bytes *= in_cache ? in_cache_share : 1;
}

double CostModel::tile_run(const Tiling& tiling, End end) const {
    TileNumbers extents = tiling.widths;
    if (end == destination)
        for (int a = 0; a < tiling.whole; ++a) extents[a] = static_cast<int>(stored_length(work_, tiling.dims[a]));
    return run_bytes(work_, tiling, end, extents.data());
}

double CostModel::access_run(const Tiling& tiling, const Recipe& recipe, End end) const {
    const Step& step = recipe.steps[end == source ? 0 : recipe.step_count - 1];
    const bool in_its_order = std::equal(step.order, step.order + tiling.rank, tiling.orders[end].begin());
    const double run = in_its_order ? run_bytes(work_, tiling, end, step.extents) : element_bytes(port_at(work_, end));
    return std::min(run, tile_run(tiling, end));
}

double CostModel::memory(const Tiling& tiling) const {
    const double overhead = preferences_.run_bytes > 0 ? preferences_.run_bytes / 2.0 : run_overhead_bytes;
    double cost = 0;
    for (const End end : {source, destination})
        cost += bytes_[end] * (1 + overhead / std::min(tile_run(tiling, end), 512.0));
    return cost;
}

bool CostModel::is_scattered(const Tiling& tiling, const Recipe& recipe, End end) const {
    const double run = access_run(tiling, recipe, end);
    return run < 64 && 2 * run <= tile_run(tiling, end);
}

double CostModel::step_cycles(int radix, int items, bool twiddled, int threads) const {
    const double arithmetic = butterfly_instructions(radix) + (twiddled ? 4 * (radix - 1) : 0);
    const double other = item_instructions + radix * (preferences_.any_length ? any_length_instructions : 1);
    const int busy = round_up(items, preferences_.any_length ? target_.lanes : threads);
    return busy * (arithmetic / arithmetic_rate_ + other / target_.f32_a_cycle);
}

int CostModel::step_registers(int radix, int items, int threads) const {
    const int words = value_bytes_ / 4;
    if (preferences_.any_length) return 24 * words;
    // A prime's butterfly needs all its inputs until its last result.
    const int temporaries = std::max(radix / 2, largest_prime_of(radix) - 2);
    return base_registers + (divide_up(items, threads) * radix + temporaries) * words;
}

int CostModel::register_limit(int threads) const {
    // Waves are dealt to four register files.
    return std::min(most_registers, target_.unit_registers / round_up(threads, 4 * target_.lanes) / 8 * 8);
}

std::optional<double> CostModel::transform(const std::vector<int>& radices, int points, int threads,
                                           int cluster) const {
    double cycles = 0;
    int registers = 0;
    bool twiddled = false;
    for (const int radix : radices) {
        registers = std::max(registers, step_registers(radix, points / radix, threads * cluster));
        cycles += step_cycles(radix, points / radix, twiddled, threads * cluster);
        if (std::exchange(twiddled, true)) cycles += 2.0 * points * value_bytes_ / on_chip_bytes_a_cycle;
    }
    if (!preferences_.any_length && registers > register_limit(threads)) return std::nullopt;
    return cycles * (1 + registers / 400.0);
}

std::optional<CostModel::Estimate> CostModel::kernel(const Tiling& tiling, const Recipe& recipe) const {
    const int threads = recipe.threads * recipe.cluster;
    double arithmetic = thread_start_instructions * threads / target_.f32_a_cycle, on_chip = 0;
    int registers = 0, points = 0, busy_threads = threads, unrolled_values = 0, rounds = 0, largest_radix = 1,
        transforms = 0;
    for (int s = 0; s < recipe.step_count; ++s) {
        const Step& step = recipe.steps[s];
        const int items = item_count(step, recipe.rank), values = items * step.radix;
        const bool twiddled = step.kind != StepKind::butterfly || (step.span > 1 && step.radix > 1);
        const int stages = (s + 1 == recipe.step_count ? recipe.stage_count : step.end_stage) - step.first_stage;
        points = std::max(points, values);
        largest_radix = std::max(largest_radix, step.radix);
        transforms += step.kind == StepKind::butterfly && step.span == 1 && step.radix > 1 ? 1 : 0;
        unrolled_values += divide_up(items, threads) * step.radix;
        busy_threads = std::min(busy_threads, divide_up(items, divide_up(items, threads)));
        registers = std::max(registers, step_registers(step.radix, items, threads));
        arithmetic +=
            step_cycles(step.radix, items, twiddled, threads) + stages * values * stage_instructions / arithmetic_rate_;
        const double pass_cycles = values * value_bytes_ / on_chip_bytes_a_cycle;
        if (twiddled) on_chip += pass_cycles / 2;
        if (s == 0 || step.in_registers) continue;
        rounds += recipe.parts;
        on_chip += 2 * pass_cycles * (0.85 + 0.15 * recipe.parts) * (recipe.cluster > 1 ? 3 : 1) +
                   2 * recipe.parts * barrier_cycles;
    }

    const int words = divide_up(least_exchange_words(recipe), recipe.cluster);
    const int shared = (preferences_.any_length ? 2 * round_up(words, 16) : words) * value_bytes_ / recipe.parts;
    // Compilers keep what two transforms have in common, such as addresses, from one to the next.
    // Doubles that arrive in halves are also copied as they are put together.
    const int needed =
        registers + (transforms > 1 ? 2 * value_bytes_ : 0) + (recipe.parts == 4 ? largest_radix / 2 : 0);
    // A tile of doubles that needs all of shared memory even in quarters leaves too few registers as well.
    if (recipe.parts == 4 && shared > target_.shared_bytes / 4 * 3) return std::nullopt;
    if (shared > target_.shared_bytes || (!preferences_.any_length && needed > register_limit(recipe.threads)))
        return std::nullopt;
    const int reserved =
        target_.unit_shared_bytes == target_.shared_bytes + driver_shared_bytes ? driver_shared_bytes : 0;
    const int block_waves = recipe.threads / target_.lanes;
    const auto blocks_with = [&](int used) {
        const int file_waves = target_.unit_registers / 4 / target_.lanes / round_up(used, 8);
        return std::max(1, std::min({most_blocks, target_.unit_shared_bytes / std::max(shared + reserved, 1),
                                     target_.unit_threads / recipe.threads, 4 * file_waves / block_waves}));
    };
    // Given room, compilers take more registers than they need: at worst they load all of an item's twiddles at once.
    const int blocks = blocks_with(registers);
    const int fewest_blocks =
        preferences_.any_length ? blocks : blocks_with(registers + largest_radix * value_bytes_ / 4);

    double memory_bytes = memory(tiling);
    for (const End end : {source, destination})
        memory_bytes +=
            bytes_[end] * access_overhead_bytes * (1 / access_run(tiling, recipe, end) - 1 / tile_run(tiling, end));
    const double compute_bytes = (std::max(arithmetic, on_chip) + 0.4 * std::min(arithmetic, on_chip)) * tiling.tiles *
                                 target_.unit_bytes_a_cycle;
    // A lone block moves data or computes; several do both at once.
    const double exposed = std::max(0.7 / std::pow(blocks, 1.2), 0.1);
    double cost = std::max(memory_bytes, compute_bytes) + exposed * std::min(memory_bytes, compute_bytes);

    // Straight-line code runs once in each wave, so its length weighs on the instruction cache, and on the compiler.
    if (!preferences_.any_length) cost *= 1 + 0.002 * std::max(unrolled_values - 48, 0);
    // Hiding the latency of memory takes both waves and bytes in flight.
    const int waves = blocks * block_waves;
    const double busy_waves = static_cast<double>(waves) * busy_threads / threads;
    // Every round of an exchange stops the block twice; idle threads only hold registers.
    cost *= (1 + 0.008 * rounds) * (1.02 - 0.02 * busy_threads / threads);
    cost *= (1 + 0.7 / std::min(busy_waves, 20.0)) * (fewest_blocks * block_waves < least_waves ? 1.5 : 1) *
            (1 + 1024.0 / (blocks * points * value_bytes_));
    if (preferences_.thread_points > 0)
        cost *= 1 + 0.1 * std::abs(std::log2(static_cast<double>(points) / threads / preferences_.thread_points));
    // Padding may displace one of many blocks.
    const int roomy_blocks = blocks >= 4 && waves >= 2 * least_waves ? blocks * 7 / 8 : blocks;
    return Estimate{cost, std::min(target_.shared_bytes, target_.unit_shared_bytes / roomy_blocks - reserved),
                    blocks_with(std::min(registers * 4 / 3, most_registers))};
}

}  // namespace splitfft
