// The planner's result. It is plain data, and never edited.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "plan/target.h"
#include "plan/work.h"

namespace splitfft {

struct GpuLaunch;

struct Pass {
    Work work;
    std::shared_ptr<const GpuLaunch> launch;  // null for the CPU, which schedules the work itself
};

// Passes that run in order, all of them once for each repeat. Repeats are independent of each other.
struct Sweep {
    std::vector<Pass> passes;
    Index repeats = 1;
    std::size_t chunk_bytes = 0;
};

struct Plan {
    std::vector<Sweep> sweeps;
    // All that the caller provides. On a GPU the chunk buffer is its tail, from chunk_start on; the CPU keeps one for
    // each thread.
    std::size_t work_bytes = 0, chunk_start = 0;
};

// Steers the choice among plans that are all right. Tuning files store these.
struct Preferences {
    bool any_length = false;  // use only the kernels that take their radices at run time
    int tile_bytes = 0;       // the most that one block holds; 0 leaves it to the cost model, as below
    int thread_points = 0;    // aim for this many values a thread
    int run_bytes = 0;        // aim for contiguous runs of this size along strided axes
    Index chunk_bytes = 0;    // GPUs: run several passes on chunks of this size, so that they stay in cache
    bool streaming = false;   // GPUs: mark the problem's input and output as not worth caching
    bool clusters = false;    // GPUs: let a tile span a cluster of blocks

    bool operator==(const Preferences&) const = default;
};

// Pure and thread-safe. The problem must be valid and within the limits of problem.h.
Plan make_plan(const Problem& problem, const Target& target, const Preferences& preferences = {});

// The passes, kernels and bytes moved, for people to read.
std::string explain(const Plan& plan, const Target& target);

}  // namespace splitfft
