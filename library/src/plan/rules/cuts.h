// Where to cut a long axis.
#pragma once

#include <cmath>
#include <vector>

#include "plan/numbers.h"
#include "plan/search.h"

namespace splitfft::rules {

struct Cut {
    Index on_chip;  // the factor that is done in one pass
    int passes;     // that one, and those of the other factor
};

// Factors that share the length evenly among a few passes.
inline std::vector<Cut> even_cuts(Index length, const Task& task, const Search& search) {
    constexpr int most_passes = 6;
    constexpr double short_factor = 12;  // a pass for less is wasted, unless the length leaves no choice
    // With a large prime, three passes of Bluestein's algorithm over the whole axis do as well as three cuts.
    const int most = largest_prime_factor(length) <= search.largest_prime() ? most_passes : 2;
    std::vector<Cut> cuts;
    for (int passes = 2; passes <= most; ++passes) {
        const double even = std::pow(static_cast<double>(length), 1.0 / passes);
        if (task.passes != 0 ? passes != task.passes : passes > 3 && even < short_factor) continue;
        for (const Index factor : divisors_near(length, even, passes > 2 ? 2 : task.passes == 0 ? 7 : 4))
            cuts.push_back({factor, passes});
    }
    return cuts;
}

}  // namespace splitfft::rules
