// Runs a plan's sweeps, sharing their repeats or their tiles among threads.
#pragma once

#include <memory>

#include "runtime/cpu/kernels.h"
#include "runtime/device.h"

namespace splitfft::cpu {

std::unique_ptr<Executable> make_executable(Plan plan, const Target& target, const InstructionSet& instructions);

}  // namespace splitfft::cpu
