#include "plan/gpu/radices.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "device/butterfly.h"
#include "device/recipe.h"

namespace splitfft {
namespace {

constexpr int largest_radix = 32;
constexpr std::size_t most_kept = 40;
constexpr double step_instructions = 8;  // for a value: a twiddle, and its way through shared memory

constexpr double count_instructions(int radix) {
    if (radix <= 2) return 4 * (radix - 1);
    if (radix == 4) return 16;
    const int a = first_factor(radix), b = radix / a, half = radix / 2;
    if (b == 1) return 4 * half * half + 10 * half;
    const double twiddles = std::gcd(a, b) == 1 ? 0 : 3.5 * (a - 1) * (b - 1);
    return b * count_instructions(a) + a * count_instructions(b) + twiddles;
}

void extend(int rest, int largest, bool any_length, Radices& chosen, std::vector<Radices>& all) {
    if (rest == 1) all.push_back(chosen);
    // Two small radices that could be one never pay.
    if (chosen.size() >= 2 && chosen.end()[-1] * chosen.end()[-2] <= 8) {
        if (rest == 1) all.pop_back();
        return;
    }
    for (int radix = std::min(largest, rest); radix > 1; --radix) {
        if (rest % radix != 0 || (any_length && radix > any_length_largest_prime && radix != 16)) continue;
        chosen.push_back(radix);
        extend(rest / radix, radix, any_length, chosen, all);
        chosen.pop_back();
    }
}

}  // namespace

double butterfly_instructions(int radix) {
    static constexpr auto counts = [] {
        std::array<double, largest_radix + 1> all{};
        for (int r = 1; r <= largest_radix; ++r) all[r] = count_instructions(r);
        return all;
    }();
    return counts[radix];
}

std::vector<Radices> factorisations(int length, bool any_length) {
    if (length == 1) return {{1}};
    std::vector<Radices> all;
    Radices chosen;
    extend(length, largest_radix, any_length, chosen, all);
    // Large radices save steps but cost registers, so the list keeps some of each kind.
    std::ranges::stable_sort(all, {}, [](const Radices& radices) {
        double cost = 0.25 * radices.front();
        for (const int radix : radices) cost += butterfly_instructions(radix) / radix + step_instructions;
        return cost;
    });
    all.resize(std::min(all.size(), most_kept));
    return all;
}

}  // namespace splitfft
