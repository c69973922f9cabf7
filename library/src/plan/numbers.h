// Arithmetic on lengths.
#pragma once

#include <vector>

#include "device/vocabulary.h"

namespace splitfft {

template <class T>
constexpr T divide_up(T a, T b) {
    return (a + b - 1) / b;
}

template <class T>
constexpr T round_up(T a, T multiple) {
    return divide_up(a, multiple) * multiple;
}

// Ascending, with repeats.
std::vector<Index> prime_factors(Index n);
Index largest_prime_factor(Index n);

// Up to `count` divisors of n, other than 1 and n, nearest in ratio to `ideal` first.
std::vector<Index> divisors_near(Index n, double ideal, int count);

// Up to `count` lengths with small factors around which Bluestein's convolution for n points can wrap, cheapest first.
std::vector<Index> bluestein_lengths(Index n, int count);

}  // namespace splitfft
