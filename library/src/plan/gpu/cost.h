// How long a kernel should take. The model is meant for real GPUs: beside traffic and instructions it counts short
// runs in memory, and how well the blocks that share a compute unit hide each other's waits.
#pragma once

#include <optional>

#include "plan/gpu/tiling.h"
#include "plan/plan.h"

namespace splitfft {

class CostModel {
  public:
    CostModel(const Work& work, const Target& target, const Preferences& preferences, bool in_cache);

    int value_bytes() const { return value_bytes_; }

    // In bytes of a copy, for the whole pass, were every access as wide as the tile allows. No kernel beats it.
    double memory(const Tiling& tiling) const;
    // Whether a step of its own could make the accesses of the first or last step much wider.
    bool is_scattered(const Tiling& tiling, const Recipe& recipe, End end) const;

    // In cycles of a compute unit, for one transform's share of a tile; nothing if the registers run out.
    std::optional<double> transform(const std::vector<int>& radices, int points, int threads, int cluster) const;

    struct Estimate {
        double cost;       // in bytes of a copy
        int shared_bytes;  // that a block may use without displacing another
        int least_blocks;  // that fit on a compute unit with registers to spare
    };
    // For a recipe with its threads, parts and cluster; nothing if it does not fit.
    std::optional<Estimate> kernel(const Tiling& tiling, const Recipe& recipe) const;

  private:
    double step_cycles(int radix, int items, bool twiddled, int threads) const;
    int step_registers(int radix, int items, int threads) const;
    int register_limit(int threads) const;
    double access_run(const Tiling& tiling, const Recipe& recipe, End end) const;
    double tile_run(const Tiling& tiling, End end) const;

    const Work& work_;
    const Target& target_;
    const Preferences& preferences_;
    int value_bytes_;
    double arithmetic_rate_;
    std::array<double, 2> bytes_;
};

// What a pass costs where its data is in cache, beside 1 where it is not.
inline constexpr double in_cache_share = 0.6;

}  // namespace splitfft
