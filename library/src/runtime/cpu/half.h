// IEEE half precision as a way to store floats, for processors and compilers that have no such type.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "runtime/cpu/kernels.h"

namespace splitfft::cpu {

inline float widen(Half half) {
    const std::uint32_t magnitude = half.bits & 0x7fffU, sign = (half.bits & 0x8000U) << 16;
    const std::uint32_t bias = magnitude >= 0x7c00 ? 0xe0 : 0x70;  // infinity and NaN keep the largest exponent
    const std::uint32_t bits = magnitude < 0x400 ? std::bit_cast<std::uint32_t>(float(magnitude) * 0x1p-24F)
                                                 : (magnitude << 13) + (bias << 23);
    return std::bit_cast<float>(sign | bits);
}

// Rounds to nearest, ties to even.
inline Half narrow(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t magnitude = bits & 0x7fffffff;
    std::uint32_t result = (magnitude - (0x70 << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
    if (magnitude >= std::bit_cast<std::uint32_t>(0x1p16F)) result = magnitude > 0x7f800000 ? 0x7e00 : 0x7c00;
    // Floats near one half are as far apart as subnormal halves, so the sum does the rounding.
    if (magnitude < std::bit_cast<std::uint32_t>(0x1p-14F))
        result = std::bit_cast<std::uint32_t>(std::fabs(value) + 0.5F) & 0x7ff;
    return {std::uint16_t(result | (bits >> 16 & 0x8000))};
}

}  // namespace splitfft::cpu
