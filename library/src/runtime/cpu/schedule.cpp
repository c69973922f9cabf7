#include "runtime/cpu/schedule.h"

#include <numeric>

#include "plan/cpu/radices.h"

namespace splitfft::cpu {
namespace {

// Transforms the values in `places` with the first `rounds` rounds, and returns where the results are. The last round
// joins `radix` shorter transforms: by Good and Thomas's maps if their length is coprime to it, else with twiddles.
std::vector<int> decimate(Schedule& schedule, std::size_t rounds, const std::vector<int>& places, int root_step) {
    if (rounds == 0) return places;
    Schedule::Round& round = schedule.rounds[rounds - 1];
    const int length = int(places.size()), radix = round.radix, shorter = length / radix;
    const bool coprime = std::gcd(radix, shorter) == 1;

    std::vector<int> inputs(length), samples(shorter);
    for (int r = 0; r < radix; ++r) {
        for (int j = 0; j < shorter; ++j) samples[j] = places[(radix * j + (coprime ? shorter : 1) * r) % length];
        if (rounds > 1) samples = decimate(schedule, rounds - 1, samples, root_step * radix);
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

Schedule schedule_transform(int length) {
    Schedule schedule;
    for (const int radix : choose_radices(length).order) schedule.rounds.push_back({radix, {}, {}});
    std::vector<int> places(length);
    std::iota(places.begin(), places.end(), 0);
    schedule.results = decimate(schedule, schedule.rounds.size(), places, 1);
    return schedule;
}

}  // namespace splitfft::cpu
