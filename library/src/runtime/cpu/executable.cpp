#include "runtime/cpu/executable.h"

#include <algorithm>
#include <chrono>

#include "plan/numbers.h"
#include "runtime/cpu/program.h"
#include "runtime/cpu/scratch.h"
#include "runtime/cpu/threads.h"

namespace splitfft::cpu {
namespace {

// Less than this is done before another thread has woken up.
constexpr double bytes_a_thread = 192 << 10;
constexpr std::size_t stack_bytes = 8 << 10, scratch_alignment = 128, least_gap_bytes = 64 << 10;

SPLITFFT_INLINE Memory memory_of(const Port& port, const Execution& execution, const Callback& callback, void* chunk,
                                 Index repeat) {
    const auto plane = [&](bool second) {
        return static_cast<std::byte*>(port.buffer == Buffer::input    ? execution.input[second]
                                       : port.buffer == Buffer::output ? execution.output[second]
                                       : port.buffer == Buffer::work   ? execution.work
                                                                       : chunk);
    };
    return {{plane(false), plane(port.format == Format::planar)},
            repeat * port.advance,
            port.is_edge ? &callback : &no_callback};
}

class SweepRunner {
  public:
    SweepRunner(const Sweep& sweep, const Target& target, const InstructionSet& instructions)
        : sweep_(sweep), name_(instructions.name), chunk_bytes_(round_up(sweep.chunk_bytes, scratch_alignment)) {
        double bytes = 0;
        for (std::size_t p = 0; p < sweep.passes.size(); ++p) {
            const Work& work = sweep.passes[p].work;
            const Kernels& kernels = work.arithmetic == Precision::f64 ? instructions.f64 : instructions.f32;
            programs_.push_back(std::make_unique<Program>(work, target, kernels, choose_fetches(sweep, p, target)));
            tile_bytes_ = std::max(tile_bytes_, round_up(programs_.back()->tile_bytes(), scratch_alignment));
            bytes += bytes_loaded(work) + bytes_stored(work);
        }
        threads_for_repeats_ = std::min(sweep.repeats, Index(bytes * double(sweep.repeats) / bytes_a_thread));
        threads_for_tiles_ = Index(bytes / double(sweep.passes.size()) / bytes_a_thread);
    }

    SPLITFFT_INLINE void run(const Execution& execution, const Scratch& lender) const {
        if (may_use_threads() || tile_bytes_ + chunk_bytes_ > stack_bytes || execution.profile)
            return run_large(execution, lender);
        alignas(scratch_alignment) std::byte stack[stack_bytes];
        run_repeats(execution, 0, sweep_.repeats, stack);
    }

  private:
    bool may_use_threads() const { return std::max(threads_for_repeats_, threads_for_tiles_) > 1; }

    void run_large(const Execution& execution, const Scratch& lender) const {
        const Index available = may_use_threads() ? available_threads() : 1;
        const Index for_repeats = std::clamp<Index>(threads_for_repeats_, 1, available);
        const Index for_tiles = std::clamp<Index>(threads_for_tiles_, 1, available);
        // Whole repeats need no waiting between passes and stay in one core's cache, which is worth some at the end.
        const double speedup = double(sweep_.repeats) / double(divide_up(sweep_.repeats, for_repeats));
        const bool by_repeats = speedup >= 0.7 * double(for_tiles) && !execution.profile;
        const Index threads = by_repeats ? for_repeats : for_tiles;

        // Each thread has its tile and then its chunk, unless they all share one at the end. Hardware prefetchers
        // follow a tile's strides far past its ends, so without a wide gap they would keep stealing the next thread's
        // lines.
        const std::size_t gap = threads > 1 ? least_gap_bytes + 3 * tile_bytes_ : 0;
        const std::size_t own_bytes = tile_bytes_ + (by_repeats ? chunk_bytes_ : 0) + gap;
        lender.lend(threads * own_bytes + (by_repeats ? 0 : chunk_bytes_), [&](std::byte* scratch) {
            if (!by_repeats) return share_tiles(execution, threads, scratch, own_bytes);
            const auto run_share = [&](Share share) {
                run_repeats(execution, share.begin(sweep_.repeats), share.end(sweep_.repeats),
                            scratch + share.thread * own_bytes);
            };
            share_out(1, threads, std::cref(run_share));
        });
    }

    PassMemory memory_of_pass(std::size_t p, const Execution& execution, Index repeat, std::byte* chunk) const {
        const Work& work = sweep_.passes[p].work;
        return {memory_of(work.in, execution, execution.load, chunk, repeat),
                memory_of(work.out, execution, execution.store, chunk, repeat), execution.filter, repeat};
    }

    void run_repeats(const Execution& execution, Index begin, Index end, std::byte* tile) const {
        for (Index repeat = begin; repeat < end; ++repeat)
            for (std::size_t p = 0; p < programs_.size(); ++p)
                programs_[p]->run(memory_of_pass(p, execution, repeat, tile + tile_bytes_), 0, programs_[p]->tiles(),
                                  tile);
    }

    void share_tiles(const Execution& execution, Index threads, std::byte* scratch, std::size_t own_bytes) const {
        const Index passes = std::ssize(programs_), rounds = sweep_.repeats * passes;
        const auto run_rounds = [&](Index first, Index count) {
            share_out(count, threads, [&](Share share) {
                const Index repeat = (first + share.round) / passes, p = (first + share.round) % passes,
                            tiles = programs_[p]->tiles();
                programs_[p]->run(memory_of_pass(p, execution, repeat, scratch + threads * own_bytes),
                                  share.begin(tiles), share.end(tiles), scratch + share.thread * own_bytes);
            });
        };
        if (!execution.profile) return run_rounds(0, rounds);

        using Clock = std::chrono::steady_clock;
        std::vector<std::chrono::duration<double, std::milli>> times(passes);
        for (Index round = 0; round < rounds; ++round) {
            const Clock::time_point start = Clock::now();
            run_rounds(round, 1);
            times[round % passes] += Clock::now() - start;
        }
        for (Index p = 0; p < passes; ++p) execution.profile(sweep_.passes[p], name_, times[p].count());
    }

    const Sweep& sweep_;
    const char* name_;
    std::vector<std::unique_ptr<Program>> programs_;
    std::size_t chunk_bytes_, tile_bytes_ = 0;
    Index threads_for_repeats_, threads_for_tiles_;  // the most that are worth waking
};

class CpuExecutable : public Executable {
  public:
    CpuExecutable(Plan plan, const Target& target, const InstructionSet& instructions) : plan_(std::move(plan)) {
        for (const Sweep& sweep : plan_.sweeps) runners_.emplace_back(sweep, target, instructions);
    }

    const Plan& plan() const override { return plan_; }
    void run(const Execution& execution) const override {
        for (const SweepRunner& runner : runners_) runner.run(execution, scratch_);
    }

  private:
    Plan plan_;
    Scratch scratch_;
    std::vector<SweepRunner> runners_;
};

}  // namespace

std::unique_ptr<Executable> make_executable(Plan plan, const Target& target, const InstructionSet& instructions) {
    return std::make_unique<CpuExecutable>(std::move(plan), target, instructions);
}

}  // namespace splitfft::cpu
