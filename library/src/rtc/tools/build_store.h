// Compiles many kernels for one target, with no GPU.
#pragma once

#include <string>
#include <vector>

#include "rtc/kernel_store.h"

namespace splitfft {

struct WantedKernel {
    std::string target;  // the GPU's own, or that of its PTX
    KernelSource source;
};

// Takes what it can from `build_cache`, and adds each new kernel to it at once, so that an interruption loses nothing.
std::vector<StoredKernel> build_kernels(const std::string& gpu, const std::vector<WantedKernel>& wanted,
                                        KernelStore& build_cache);

}  // namespace splitfft
