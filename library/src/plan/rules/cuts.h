// Where to cut a long axis.
#pragma once

#include <cmath>
#include <vector>

#include "plan/numbers.h"
#include "plan/search.h"

namespace splitfft::rules {

struct Cut {
    Index on_chip;      // the factor that is done in one pass
    bool rest_on_chip;  // whether the other must be too
};

// Factors that share the length evenly among two, three or four passes.
inline std::vector<Cut> even_cuts(Index length, const Search& search) {
    std::vector<Cut> cuts;
    const auto add = [&](int passes, int count) {
        for (const Index factor : divisors_near(length, std::pow(static_cast<double>(length), 1.0 / passes), count))
            cuts.push_back({factor, passes == 2});
    };
    add(2, 7);
    // With a large prime, three passes of Bluestein's algorithm over the whole axis do as well.
    if (largest_prime_factor(length) <= search.largest_prime()) {
        add(3, 2);
        add(4, 1);
        add(6, 1);
    }
    return cuts;
}

}  // namespace splitfft::rules
