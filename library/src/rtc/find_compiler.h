// Where compilers may be. Nothing is loaded here.
#pragma once

#include <filesystem>
#include <optional>

#include "rtc/compile_request.h"

namespace splitfft {

// A GPU runtime refuses code from a compiler of a later generation.
struct RuntimeRelease {
    std::filesystem::path library;
    int major = 0;
};

Compiler find_hiprtc(const std::optional<RuntimeRelease>& runtime = {});
Compiler find_nvrtc(const std::optional<RuntimeRelease>& runtime = {});
Compiler find_clang();

// ROCM_PATH's, or the usual one.
std::string rocm_library_folder();

}  // namespace splitfft
