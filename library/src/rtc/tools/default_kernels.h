// The kernels that ship for a target. They are those of common kinds of transform, found by planning them.
#pragma once

#include <vector>

#include "rtc/tools/build_store.h"

namespace splitfft {

// The any-length kernels, and the most used ones.
std::vector<WantedKernel> device_library_kernels(const Target& target);
// Less used ones, and none that the device library has.
std::vector<WantedKernel> default_cache_kernels(const Target& target);

// Each once.
std::vector<WantedKernel> kernels_of(const std::vector<Problem>& problems, const Target& target);

}  // namespace splitfft
