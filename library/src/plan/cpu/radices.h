// The stages into which the CPU divides a transform.
#pragma once

#include <vector>

namespace splitfft::cpu {

// Every radix up to the first has a butterfly of its own. Odd ones up to the second share one with loops.
inline constexpr int largest_unrolled_radix = 16, largest_prime = 61;

struct Radices {
    std::vector<int> order;
    double cycles = 0;  // for each slot of a tile
};

// The cheapest. No prime factor of the length is above largest_prime.
Radices choose_radices(int length);

}  // namespace splitfft::cpu
