// Turns a pass's operations into a kernel's steps and stages.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "plan/gpu/radices.h"
#include "plan/gpu/tiling.h"

namespace splitfft {

struct StepChoices {
    std::span<const Radices* const> radices;  // for each operation; null unless it is an FFT
    // A step of its own for loading or storing, where the butterflies' accesses would be scattered.
    std::array<bool, 2> staged{};
    bool any_length = false;
};

struct Steps {
    Recipe recipe{};  // its tile, steps and stages, less the exchanges
    std::vector<Table> tables;
    std::vector<Index> stage_numbers;
};

// Nothing if a recipe cannot hold them.
std::optional<Steps> make_steps(const Work& work, const Tiling& tiling, const StepChoices& choices);

// The extents of what a step leaves for the next.
TileNumbers result_extents(const Step& step);

}  // namespace splitfft
