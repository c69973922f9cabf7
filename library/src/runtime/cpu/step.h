// One call of an arithmetic kernel on a tile.
#pragma once

#include <vector>

#include "runtime/cpu/constants.h"
#include "runtime/cpu/kernels.h"
#include "runtime/cpu/tiling.h"

namespace splitfft::cpu {

struct Step {
    Arithmetic kernel = nullptr;
    int radix = 1;
    bool is_round = false, twiddled = false;  // of butterflies
    bool depends_on_lane = false;
    bool reads_filter = false;  // in place of constants
    std::vector<Slot> slots;
    Constants constants, lane_factors;
    Linear start;  // of a group's constants, in bytes
};

}  // namespace splitfft::cpu
