// Every option given to a kernel compiler, but for the target. They are part of each kernel's key.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace splitfft::compile_options {

// The kernels pair floats themselves where that pays; the compiler's own pairing costs time and registers.
inline constexpr std::string_view amd = "-O3 -std=c++17 -fno-slp-vectorize";
// Saves most of hipRTC's fixed cost. Our own kernels use only the compiler's built-in functions. The unit's
// id would be a hash of a temporary path, and so differ between builds.
inline constexpr std::string_view bare_hiprtc = "--hiprtc-no-builtin-header -nogpulib -fuse-cuid=none";
// Every runtime from ROCm 5 to 7 loads code objects of version 4.
inline constexpr std::string_view clang =
    "-x hip --cuda-device-only -nogpuinc -nogpulib --no-gpu-bundle-output -mcode-object-version=4 -fuse-cuid=none";
inline constexpr std::string_view nvrtc = "-std=c++17 -default-device";

inline void append(std::vector<std::string>& words, std::string_view options) {
    while (!options.empty()) {
        words.emplace_back(options.substr(0, options.find(' ')));
        options.remove_prefix(std::min(options.size(), words.back().size() + 1));
    }
}

}  // namespace splitfft::compile_options
