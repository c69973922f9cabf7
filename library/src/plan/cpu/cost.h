// What a pass costs on the CPU, in rough cycles of one core.
#pragma once

#include <optional>

#include "plan/target.h"
#include "plan/work.h"

namespace splitfft {

// Nothing if the CPU cannot run it. `in_cache` says that the pass is part of a chunk.
std::optional<double> cpu_cost(const Work& work, const Target& target, bool in_cache);

// What the passes of a chunk cost beyond that, to get its two sides of so many bytes from memory and back.
double cpu_chunk_traffic(double bytes, std::size_t passes, const Target& target);

// No pass that loads and stores so many bytes costs less. The closer this is, the shorter the search.
double cpu_least_cost(double bytes, bool in_cache);

}  // namespace splitfft
