#include "plan/cpu/cost.h"

#include <algorithm>

#include "device/arguments.h"
#include "plan/cpu/tile_shape.h"

namespace splitfft {
namespace {

constexpr Index longest_line = 8192;
// For each byte, beyond what it costs in the core's own cache.
constexpr double memory_cycles = 1.0 / 24;
// No pass does less than load and store a vector.
constexpr double least_cycles = 1.0 / 48;

}  // namespace

std::optional<double> cpu_cost(const Work& work, const Target& target, bool in_cache) {
    int transformed = 0;
    for (int d = 0; d < std::ssize(work.dims); ++d) {
        if (is_independent(work, d)) continue;
        if (++transformed > 1 || work.dims[d].length > longest_line + 1) return std::nullopt;
    }
    if (std::ssize(work.dims) > max_dims ||
        std::ranges::any_of(work.ops, [](const Op& op) { return op.length > longest_line + 1; }))
        return std::nullopt;
    const double cycles = cpu::choose_tile_shape(work, target).cycles;
    return in_cache ? cycles : cycles + memory_cycles * (bytes_loaded(work) + bytes_stored(work));
}

double cpu_least_cost(double bytes, bool in_cache) { return bytes * (least_cycles + (in_cache ? 0 : memory_cycles)); }

}  // namespace splitfft
