#include <set>

#include "support/error.h"
#include "tuning/tuning.h"

namespace splitfft {
namespace {

// The whole product would be hundreds of kernels, so only settings that depend on each other vary together.
std::vector<Preferences> grid_through(const Preferences& around, const Target& target) {
    std::vector<Preferences> grid{around};
    if (target.backend == Backend::cpu) return grid;
    for (const int tile_bytes : {0, 16 << 10, 32 << 10, 64 << 10}) {
        for (const int thread_points : {0, 8, 16, 32}) {
            grid.push_back(around);
            grid.back().tile_bytes = tile_bytes;
            grid.back().thread_points = thread_points;
        }
    }
    for (const Index chunk_bytes : {Index{0}, target.cache_bytes / 4, target.cache_bytes / 2}) {
        for (const bool streaming : {false, true}) {
            grid.push_back(around);
            grid.back().chunk_bytes = chunk_bytes;
            grid.back().streaming = streaming;
        }
    }
    for (const int run_bytes : {0, 32, 256}) grid.emplace_back(around).run_bytes = run_bytes;
    grid.emplace_back(around).clusters = !around.clusters;
    return grid;
}

}  // namespace

std::vector<Preferences> tuning_candidates(const Problem& problem, const Target& target, const Preferences& around) {
    std::vector<Preferences> candidates;
    std::set<std::string> plans;
    for (const Preferences& preferences : grid_through(around, target)) {
        try {
            if (plans.insert(explain(make_plan(problem, target, preferences), target)).second)
                candidates.push_back(preferences);
        } catch (const Error&) {
            if (preferences == around) throw;  // other points may allow no plan
        }
    }
    return candidates;
}

}  // namespace splitfft
