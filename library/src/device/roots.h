// Roots of unity as compile-time constants. GPU compilers have no long double, so the series runs in 64-bit fixed
// point, which leaves several bits to spare for a double.
#pragma once

namespace splitfft {
namespace fixed_point {

using Number = unsigned long long;  // units of 2^-63
constexpr Number one = Number{1} << 63, quarter_pi = 0x6487ED5110B4611AULL;

constexpr Number multiply(Number a, Number b) {
    const Number a_high = a >> 32, a_low = a & 0xffffffff, b_high = b >> 32, b_low = b & 0xffffffff;
    const Number middle = a_high * b_low + (a_low * b_low >> 32), carried = a_low * b_high + (middle & 0xffffffff);
    return (a_high * b_high + (middle >> 32) + (carried >> 32)) << 1 | (carried >> 31 & 1);
}

// Of the angle (pi / 4) * numerator / denominator, which is at most pi / 4.
constexpr Number sine_or_cosine(bool sine, Number numerator, Number denominator) {
    const Number x = quarter_pi / denominator * numerator + quarter_pi % denominator * numerator / denominator;
    const Number square = multiply(x, x);
    Number series = one;
    for (Number n = sine ? 21 : 20; n > 1; n -= 2) series = one - multiply(square, series) / (n * (n - 1));
    return sine ? multiply(x, series) : series;
}

}  // namespace fixed_point

// cos(2 pi k / n), for k >= 0
template <class T>
constexpr T cosine(int k, int n) {
    int eighths = 8 * (k % n);  // of a turn, over n
    if (eighths > 4 * n) eighths = 8 * n - eighths;
    const bool negative = eighths > 2 * n;
    if (negative) eighths = 4 * n - eighths;
    const bool steep = eighths > n;
    const T size = T(fixed_point::sine_or_cosine(steep, steep ? 2 * n - eighths : eighths, n)) / T(fixed_point::one);
    return negative ? -size : size;
}

// sin(2 pi k / n), for k >= 0
template <class T>
constexpr T sine(int k, int n) {
    return cosine<T>(4 * k + 3 * n, 4 * n);
}

// A class, so that the compiler sums each series once.
template <class T, int K, int N>
struct Angle {
    static constexpr T cos = cosine<T>(K, N), sin = sine<T>(K, N);
};

}  // namespace splitfft
