// The portable conversions of half precision, at every value and every tie.
#include "runtime/cpu/half.h"

#include <gtest/gtest.h>

#include <limits>

namespace splitfft::cpu {
namespace {

constexpr std::uint16_t infinity = 0x7c00, sign = 0x8000;

// Infinity counts as the power of two after the largest value.
float defined_value(int bits) {
    const int exponent = bits >> 10, fraction = bits & 0x3ff;
    return exponent == 0 ? std::ldexp(float(fraction), -24) : std::ldexp(float(1024 + fraction), exponent - 25);
}

TEST(HalfConversion, EveryFiniteValueIsExact) {
    for (std::uint16_t bits = 0; bits < infinity; ++bits) {
        const float value = defined_value(bits);
        ASSERT_EQ(widen({bits}), value);
        ASSERT_EQ(widen({std::uint16_t(bits | sign)}), -value);
        ASSERT_EQ(narrow(value).bits, bits);
        ASSERT_EQ(narrow(-value).bits, bits | sign);
    }
}

TEST(HalfConversion, RoundsToNearestAndTiesToEven) {
    for (int bits = 0; bits < infinity; ++bits) {
        const float tie = (defined_value(bits) + defined_value(bits + 1)) / 2;
        ASSERT_EQ(narrow(std::nextafter(tie, 0.0F)).bits, bits);
        ASSERT_EQ(narrow(tie).bits, bits + bits % 2);
        ASSERT_EQ(narrow(std::nextafter(tie, 1e9F)).bits, bits + 1);
    }
}

TEST(HalfConversion, KeepsInfinityAndNan) {
    EXPECT_EQ(narrow(1e30F).bits, infinity);
    EXPECT_EQ(widen({infinity | sign}), -std::numeric_limits<float>::infinity());
    EXPECT_TRUE(std::isnan(widen(narrow(std::numeric_limits<float>::quiet_NaN()))));
}

}  // namespace
}  // namespace splitfft::cpu
