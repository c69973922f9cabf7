#include "plan/numbers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace splitfft {
namespace {

using Ranked = std::vector<std::pair<double, Index>>;

std::vector<Index> best_of(Ranked ranked, int count) {
    std::ranges::sort(ranked);
    std::vector<Index> best;
    for (int i = 0; i < count && i < std::ssize(ranked); ++i) best.push_back(ranked[i].second);
    return best;
}

}  // namespace

std::vector<Index> prime_factors(Index n) {
    std::vector<Index> factors;
    for (Index p = 2; p * p <= n; p += p == 2 ? 1 : 2)
        for (; n % p == 0; n /= p) factors.push_back(p);
    if (n > 1) factors.push_back(n);
    return factors;
}

Index largest_prime_factor(Index n) { return n > 1 ? prime_factors(n).back() : 1; }

std::vector<Index> divisors_near(Index n, double ideal, int count) {
    std::vector<Index> divisors{1};
    Index previous = 0;
    std::size_t fresh = 0;  // a repeated prime extends only the divisors that its last copy made
    for (const Index prime : prime_factors(n)) {
        const std::size_t end = divisors.size();
        for (std::size_t i = prime == previous ? fresh : 0; i < end; ++i) divisors.push_back(divisors[i] * prime);
        previous = prime;
        fresh = end;
    }
    Ranked ranked;
    for (const Index d : divisors)
        if (d != 1 && d != n) ranked.emplace_back(std::abs(std::log(static_cast<double>(d) / ideal)), d);
    return best_of(std::move(ranked), count);
}

std::vector<Index> bluestein_lengths(Index n, int count) {
    // The chirp is even, so its two ends may share an entry.
    const Index least = std::max<Index>(2 * n - 2, 2);
    // Each prime with the work that it adds for a point, in halvings.
    constexpr std::array<std::pair<Index, double>, 5> odd_primes{{{3, 1.85}, {5, 2.7}, {7, 3.4}, {11, 4.6}, {13, 5.1}}};
    Ranked odd_parts{{0, 1}};
    for (const auto& [prime, work] : odd_primes)
        for (std::size_t i = 0; i < odd_parts.size(); ++i)
            if (odd_parts[i].second * prime < 2 * least)
                odd_parts.emplace_back(odd_parts[i].first + work, odd_parts[i].second * prime);
    constexpr double fixed_work = 8;  // loading, storing and the pointwise stages
    for (auto& [work, length] : odd_parts) {
        for (; length < least; length *= 2) ++work;
        work = (work + fixed_work) * static_cast<double>(length);
    }
    return best_of(std::move(odd_parts), count);
}

}  // namespace splitfft
