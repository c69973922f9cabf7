// The ways to write a length as a product of radices.
#pragma once

#include <vector>

namespace splitfft {

// The largest first, since the first step needs no twiddles.
using Radices = std::vector<int>;

// Floating-point instructions, with fused multiply-adds.
double butterfly_instructions(int radix);

// The more promising ones; none if a prime factor is too large.
std::vector<Radices> factorisations(int length, bool any_length);

}  // namespace splitfft
