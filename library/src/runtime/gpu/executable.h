// Chooses between a problem's own kernels and the any-length ones, and loads callback variants on first use.
#pragma once

#include <memory>

#include "runtime/gpu/gpu_device.h"

namespace splitfft {

std::unique_ptr<Executable> make_gpu_executable(std::shared_ptr<GpuDevice> device, const Problem& problem,
                                                const PrepareOptions& options);

}  // namespace splitfft
