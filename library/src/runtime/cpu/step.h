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
    int count = 0;  // of tuples
    std::vector<Slot> slots;
    Constants constants;
    Linear start;  // of a tile's constants, in bytes
};

}  // namespace splitfft::cpu
