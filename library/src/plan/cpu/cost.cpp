#include "plan/cpu/cost.h"

#include <algorithm>

namespace splitfft {

std::optional<double> cpu_cost(const Work& work, const Target& /*target*/, bool in_cache) {
    constexpr Index longest_line = 4096;
    int transformed = 0;
    for (int d = 0; d < std::ssize(work.dims); ++d) transformed += is_independent(work, d) ? 0 : 1;
    if (transformed > 1 || std::ranges::any_of(work.ops, [](const Op& op) { return op.length > longest_line; }))
        return std::nullopt;
    return cpu_least_cost(bytes_loaded(work) + bytes_stored(work), in_cache);
}

double cpu_least_cost(double bytes, bool in_cache) { return in_cache ? bytes / 2 : bytes; }

}  // namespace splitfft
