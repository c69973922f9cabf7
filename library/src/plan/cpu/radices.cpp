#include "plan/cpu/radices.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace splitfft::cpu {
namespace {

// For each slot. A stage after transforms of a coprime length needs no twiddles.
double stage_cycles(int radix, int done) {
    constexpr double unrolled[largest_unrolled_radix + 1] = {0,   0,   2.6, 2.7, 2.6, 2.9, 2.8, 3.4, 2.9,
                                                             3.8, 3.4, 6.6, 3.4, 8.6, 5.3, 5.2, 4.7};
    const double twiddles = std::gcd(radix, done) > 1 ? 1 : 0;
    return twiddles + (radix <= largest_unrolled_radix ? unrolled[radix] : 6 + 0.5 * radix);
}

}  // namespace

Radices choose_radices(int length) {
    struct Best {
        int length, last_radix;
        double cycles;
    };
    std::vector<Best> divisors;
    for (int divisor = 1; divisor * divisor <= length; ++divisor) {
        if (length % divisor != 0) continue;
        divisors.push_back({divisor, 1, 0});
        if (divisor * divisor < length) divisors.push_back({length / divisor, 1, 0});
    }
    std::ranges::sort(divisors, {}, &Best::length);
    const auto best_of = [&](int divisor) { return *std::ranges::lower_bound(divisors, divisor, {}, &Best::length); };

    for (auto best = divisors.begin() + 1; best != divisors.end(); ++best) {
        best->cycles = std::numeric_limits<double>::infinity();
        for (auto factor = divisors.begin() + 1; factor <= best && factor->length <= largest_prime; ++factor) {
            const int radix = factor->length;
            if (best->length % radix != 0 || (radix > largest_unrolled_radix && radix % 2 == 0)) continue;
            const double cycles = best_of(best->length / radix).cycles + stage_cycles(radix, best->length / radix);
            if (cycles < best->cycles) *best = {best->length, radix, cycles};
        }
    }
    Radices radices{{}, divisors.back().cycles};
    for (int left = length; left > 1; left /= radices.order.back()) radices.order.push_back(best_of(left).last_radix);
    std::ranges::reverse(radices.order);
    return radices;
}

}  // namespace splitfft::cpu
