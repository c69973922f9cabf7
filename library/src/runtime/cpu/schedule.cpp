#include "runtime/cpu/schedule.h"

#include <functional>
#include <numeric>
#include <span>

#include "plan/cpu/radices.h"

namespace splitfft::cpu {
namespace {

// Transforms the values in `places` with these rounds, and returns where the results are. The last round
// joins `radix` shorter transforms: by Good and Thomas's maps if their length is coprime to it, else with twiddles.
std::vector<int> decimate(std::span<Schedule::Round> rounds, const std::vector<int>& places, int root_step) {
    if (rounds.empty()) return places;
    Schedule::Round& round = rounds.back();
    const int length = int(places.size()), radix = round.radix, shorter = length / radix;
    const bool coprime = std::gcd(radix, shorter) == 1;

    std::vector<int> inputs(length), samples(shorter);
    for (int r = 0; r < radix; ++r) {
        for (int j = 0; j < shorter; ++j) samples[j] = places[(radix * j + (coprime ? shorter : 1) * r) % length];
        if (rounds.size() > 1) samples = decimate(rounds.first(rounds.size() - 1), samples, root_step * radix);
        for (int j = 0; j < shorter; ++j) inputs[j * radix + r] = samples[j];
    }
    round.places.insert(round.places.end(), inputs.begin(), inputs.end());
    for (int j = 0; j < shorter && !coprime; ++j)
        for (int r = 1; r < radix; ++r) round.exponents.push_back(j * r * root_step);

    std::vector<int> results(length);
    for (int k = 0; k < length; ++k) results[k] = inputs[k % shorter * radix + (coprime ? k % radix : k / shorter)];
    return results;
}

}  // namespace

Schedule schedule_transform(const std::vector<int>& axes, bool backwards) {
    const int points = std::reduce(axes.begin(), axes.end(), 1, std::multiplies{});
    Schedule schedule{.rounds = {}, .results = std::vector<int>(points)};
    std::iota(schedule.results.begin(), schedule.results.end(), 0);
    int stride = 1;
    for (const int length : axes) {
        const std::vector<int> radices = choose_radices(length).order;
        for (const int radix : radices) schedule.rounds.push_back({radix, {}, {}});
        std::vector<int> places(length);
        for (int line = 0; line < points / length; ++line) {
            const int first = line / stride * stride * length + line % stride;
            for (int k = 0; k < length; ++k) places[k] = schedule.results[first + k * stride];
            places = decimate(std::span(schedule.rounds).last(radices.size()), places, points / length);
            for (int k = 0; k < length; ++k)
                schedule.results[first + k * stride] = places[backwards ? (length - k) % length : k];
        }
        stride *= length;
    }
    return schedule;
}

}  // namespace splitfft::cpu
