// Compiles with hipRTC or NVRTC in the calling process, which is normally the helper.
#pragma once

#include <string>

#include "rtc/compile_request.h"

namespace splitfft {

// hipRTC kills the process on a target that it does not know. `refuse` allows only the pairs known to be safe.
enum class Risk { accept, refuse };

// One call at a time. Throws CompilerUnavailable, or Error with the compiler's message.
std::string compile_with_library(const CompileRequest& request, Risk risk);

}  // namespace splitfft
