// Turns a kernel into code: in helper processes where there are any, else carefully in this one.
#pragma once

#include <string>

#include "rtc/compile_request.h"
#include "rtc/kernel_source.h"

namespace splitfft {

// Its message names the compiler, the target and the cause.
class CompileError : public Error {
  public:
    using Error::Error;
};

// Thread-safe. Identical requests that overlap in time are compiled once.
std::string compile(const Compiler& compiler, const std::string& target, const KernelSource& kernel);

// Stops idle helpers, and gives compilers that were missing or hung another chance.
void release_compilers();

}  // namespace splitfft
