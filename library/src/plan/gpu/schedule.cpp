#include "plan/gpu/schedule.h"

#include <algorithm>
#include <limits>

#include "plan/gpu/arguments.h"
#include "plan/gpu/banks.h"
#include "plan/gpu/cost.h"
#include "plan/gpu/steps.h"
#include "plan/numbers.h"

namespace splitfft {
namespace {

constexpr int most_threads = 1024, least_thread_points = 3, most_thread_points = 48;

struct Candidate {
    Tiling tiling;
    Steps steps;
    CostModel::Estimate estimate;
};

class Scheduler {
  public:
    Scheduler(const Work& work, const Target& target, const Preferences& preferences, bool in_cache)
        : work_(work), target_(target), preferences_(preferences), model_(work, target, preferences, in_cache) {}

    std::optional<Candidate> best(double bound) && {
        const int largest_cluster = preferences_.clusters && !preferences_.any_length ? target_.largest_cluster : 1;
        for (int cluster = 1; cluster <= largest_cluster; cluster *= 2) {
            std::vector<Tiling> all = tilings(work_, most_points(cluster), preferences_.any_length);
            if (!all.empty() && options_.empty()) factorise();
            std::ranges::stable_sort(all, {}, [&](const Tiling& tiling) { return model_.memory(tiling); });
            for (const Tiling& tiling : all)
                if (model_.memory(tiling) < (best_ ? std::min(bound, best_->estimate.cost) : bound))
                    try_threads(tiling, cluster);
        }
        return std::move(best_);
    }

  private:
    Index most_points(int cluster) const {
        // A compiled kernel keeps its tile in registers, and exchanges it a 32-bit word at a time if it must.
        Index bytes = preferences_.any_length
                          ? target_.shared_bytes / 2
                          : std::min(target_.unit_registers * 3, target_.shared_bytes / 4 * model_.value_bytes());
        // The extra value of a Hermitian line never passes through an exchange.
        if (!preferences_.any_length) bytes += bytes / 16;
        if (preferences_.tile_bytes > 0) bytes = std::min<Index>(bytes, preferences_.tile_bytes);
        return bytes / model_.value_bytes() * cluster;
    }

    void factorise() {
        for (const Op& op : work_.ops) {
            options_.push_back(op.kind == Op::Kind::fft
                                   ? factorisations(static_cast<int>(op.length), preferences_.any_length)
                                   : std::vector<Radices>{});
        }
    }

    // How many values the tile holds during each operation.
    std::vector<int> points_by_op(const Tiling& tiling) const {
        std::vector<Index> lengths;
        for (const Dim& dim : work_.dims) lengths.push_back(dim.length);
        std::vector<int> all;
        for (const Op& op : work_.ops) {
            lengths[op.dim] = length_after(op, lengths[op.dim]);
            auto points = static_cast<Index>(tiling.lines);
            for (int a = 0; a < tiling.whole; ++a) points *= lengths[tiling.dims[a]];
            all.push_back(static_cast<int>(points));
        }
        return all;
    }

    void try_threads(const Tiling& tiling, int cluster) {
        const std::vector<int> points = points_by_op(tiling);
        const int peak = divide_up(points.empty() ? static_cast<int>(tiling.lines) : std::ranges::max(points), cluster);
        const int lanes = target_.lanes, limit = preferences_.any_length ? any_length_threads : most_threads;
        const int most =
            std::min(limit, round_up(divide_up(peak, preferences_.any_length ? 2 : least_thread_points), lanes));
        for (int threads = most; threads > 0; threads -= lanes) {
            if (threads < most && threads * most_thread_points < peak) break;
            if (preferences_.any_length && threads < most && threads * 16 < peak) break;
            if (choose_radices(points, threads, cluster)) try_staging(tiling, threads, cluster);
        }
    }

    bool choose_radices(const std::vector<int>& points, int threads, int cluster) {
        radices_.assign(options_.size(), nullptr);
        for (std::size_t i = 0; i < options_.size(); ++i) {
            if (work_.ops[i].kind != Op::Kind::fft) continue;
            double least = std::numeric_limits<double>::infinity();
            for (const Radices& option : options_[i]) {
                const std::optional<double> cycles = model_.transform(option, points[i], threads, cluster);
                if (cycles && *cycles < least) std::tie(least, radices_[i]) = std::pair{*cycles, &option};
            }
            if (radices_[i] == nullptr) return false;
        }
        return true;
    }

    void try_staging(const Tiling& tiling, int threads, int cluster) {
        const bool any_length = preferences_.any_length;
        const auto attempt = [&](bool staged_in, bool staged_out) {
            std::optional<Steps> steps = make_steps(work_, tiling, {radices_, {staged_in, staged_out}, any_length});
            if (steps) try_parts(tiling, *steps, threads, cluster);
            return steps;
        };
        const std::optional<Steps> direct = attempt(any_length, any_length);
        if (!direct || any_length) return;
        const bool in = model_.is_scattered(tiling, direct->recipe, source),
                   out = model_.is_scattered(tiling, direct->recipe, destination);
        if (in) attempt(true, false);
        if (out) attempt(false, true);
        if (in && out) attempt(true, true);
    }

    void try_parts(const Tiling& tiling, Steps& steps, int threads, int cluster) {
        Recipe& recipe = steps.recipe;
        recipe.threads = threads;
        recipe.cluster = cluster;
        for (recipe.parts = 1; recipe.parts <= (preferences_.any_length ? 1 : model_.value_bytes() / 4);
             recipe.parts *= 2) {
            const std::optional<CostModel::Estimate> estimate = model_.kernel(tiling, recipe);
            if (estimate && (!best_ || estimate->cost < best_->estimate.cost)) best_ = {tiling, steps, *estimate};
        }
    }

    const Work& work_;
    const Target& target_;
    const Preferences& preferences_;
    CostModel model_;
    std::vector<std::vector<Radices>> options_;  // for each operation
    std::vector<const Radices*> radices_;
    std::optional<Candidate> best_;
};

}  // namespace

std::optional<double> gpu_cost(const Work& work, const Target& target, const Preferences& preferences, bool in_cache,
                               double bound) {
    if (work.dims.size() + 2 > max_dims) return std::nullopt;
    const std::optional<Candidate> best = Scheduler(work, target, preferences, in_cache).best(bound);
    return best ? std::optional(best->estimate.cost) : std::nullopt;
}

double gpu_least_cost(double bytes, bool in_cache) { return bytes * (in_cache ? in_cache_share : 1); }

GpuLaunch schedule(const Work& work, const Target& target, const Preferences& preferences) {
    Candidate best = Scheduler(work, target, preferences, false).best(std::numeric_limits<double>::infinity()).value();
    Recipe& recipe = best.steps.recipe;
    const int word_bytes = 2 * scalar_bytes(work.arithmetic) / recipe.parts;
    GpuLaunch launch;
    launch.any_length = preferences.any_length;
    launch.threads = recipe.threads;
    launch.cluster = recipe.cluster;
    if (launch.any_length) {
        recipe.block_words = lay_out_any_length_exchanges(recipe);
        launch.shared_bytes = 2 * recipe.block_words * word_bytes;
    } else {
        recipe.least_blocks = best.estimate.least_blocks;
        const int most_words = best.estimate.shared_bytes / word_bytes * recipe.cluster;
        recipe.block_words = divide_up(lay_out_exchanges(recipe, word_bytes, most_words), recipe.cluster);
        launch.shared_bytes = recipe.block_words * word_bytes;
    }
    launch.arguments.recipe = recipe;
    launch.tables = std::move(best.steps.tables);
    std::ranges::copy(best.steps.stage_numbers, launch.arguments.common.stage_numbers);
    set_layout_arguments(launch, work, best.tiling, preferences.streaming);
    return launch;
}

}  // namespace splitfft
