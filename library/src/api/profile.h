// The profile log: one line for each kernel, with its time and bandwidth.
#pragma once

#include "runtime/device.h"

namespace splitfft {

// For one execution, whose passes it numbers.
decltype(Execution::profile) pass_logger();

}  // namespace splitfft
