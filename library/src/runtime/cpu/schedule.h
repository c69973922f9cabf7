// An in-place transform as lists of butterflies. Since a slot holds a whole vector, any order of the slots is free.
#pragma once

#include <vector>

namespace splitfft::cpu {

// Places are numbered by the input value that each holds at the start.
struct Schedule {
    struct Round {
        int radix;
        std::vector<int> places;     // `radix` for each butterfly
        std::vector<int> exponents;  // of the root whose order is the number of places, radix - 1 for each butterfly;
                                     // none if all would be 0
    };
    std::vector<Round> rounds;
    std::vector<int> results;  // where each ends up
};

// Along each axis of a dense array, the fastest first. `backwards` gives the result at -k as that at k.
Schedule schedule_transform(const std::vector<int>& axes, bool backwards);

}  // namespace splitfft::cpu
