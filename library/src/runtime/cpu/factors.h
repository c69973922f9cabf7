// Pointwise stages whose factors are known when planning. They are laid out in the order that the tiles need them.
#pragma once

#include <vector>

#include "runtime/cpu/step.h"

namespace splitfft::cpu {

// For a weigh, twiddle or one_sided stage on the line in `slots`. If `conjugated`, the tile holds the conjugates of
// the values, before and after.
Step factor_step(const Op& op, const std::vector<Slot>& slots, bool conjugated, const Tiling& tiling,
                 Precision precision, const Kernels& kernels);

}  // namespace splitfft::cpu
