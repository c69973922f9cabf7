// Fits a pass to a GPU: its tile, radices and threads.
#pragma once

#include <optional>

#include "plan/gpu/launch.h"
#include "plan/plan.h"

namespace splitfft {

// The time that the best schedule should take, as the bytes that a copy would move in it. Nothing if none fits,
// or can cost less than `bound`. `in_cache` says that the pass is part of a chunk.
std::optional<double> gpu_cost(const Work& work, const Target& target, const Preferences& preferences, bool in_cache,
                               double bound);

// No pass that loads and stores so many bytes costs less.
double gpu_least_cost(double bytes, bool in_cache);

// For work that has a cost.
GpuLaunch schedule(const Work& work, const Target& target, const Preferences& preferences);

}  // namespace splitfft
