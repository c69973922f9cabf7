// What a pass costs on the CPU. Only the ratios matter.
#pragma once

#include <optional>

#include "plan/target.h"
#include "plan/work.h"

namespace splitfft {

// Nothing if the CPU cannot run it. `in_cache` says that the pass is part of a chunk.
std::optional<double> cpu_cost(const Work& work, const Target& target, bool in_cache);

// No pass that loads and stores so many bytes costs less. The closer this is, the shorter the search.
double cpu_least_cost(double bytes, bool in_cache);

}  // namespace splitfft
