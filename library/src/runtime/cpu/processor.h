// What the processor that we run on can do.
#pragma once

#include "plan/target.h"
#include "runtime/cpu/kernels.h"

namespace splitfft::cpu {

// The widest, or the one that ROCFFT_CPU_SIMD names. Throws if the processor lacks that one.
const InstructionSet& choose_instruction_set();

Target target_for(const InstructionSet& instructions);

}  // namespace splitfft::cpu
