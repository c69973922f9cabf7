// One job for a kernel compiler, and the ways in which it fails.
#pragma once

#include <string>
#include <vector>

#include "support/error.h"

namespace splitfft {

enum class CompilerKind { hiprtc, nvrtc, clang };

struct Compiler {
    CompilerKind kind = CompilerKind::hiprtc;
    std::vector<std::string> candidates;  // libraries or programs, of which the first that exists is used

    auto operator<=>(const Compiler&) const = default;
    const char* name() const {
        return kind == CompilerKind::hiprtc ? "hipRTC" : kind == CompilerKind::nvrtc ? "NVRTC" : "clang";
    }
};

struct CompileRequest {
    Compiler compiler;
    std::string target;  // gfx90a, sm_90, or compute_90 for PTX
    std::string source;
    bool has_user_text = false;  // which needs the vendor's built-in header
};

// The compiler cannot be used for this target, whatever the source.
class CompilerUnavailable : public Error {
  public:
    using Error::Error;
};

}  // namespace splitfft
