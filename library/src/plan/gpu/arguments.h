// Tells a kernel how its data is laid out.
#pragma once

#include "plan/gpu/launch.h"
#include "plan/gpu/tiling.h"

namespace splitfft {

// Completes a launch whose recipe has its steps: the ports, the dims and the grid.
void set_layout_arguments(GpuLaunch& launch, const Work& work, const Tiling& tiling, bool streaming);

}  // namespace splitfft
