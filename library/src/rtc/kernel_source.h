// The text of a kernel, and the key under which its code is stored.
#pragma once

#include <optional>
#include <string>

#include "plan/gpu/launch.h"
#include "runtime/device.h"

namespace splitfft {

struct KernelSource {
    std::string name;
    std::string own_text;  // what follows the headers that all kernels share
    // A hash of all the text and of the compilers' options, but not of their versions: shipped code needs no compiler.
    std::string key;
    bool has_user_text = false;  // which gets the vendor's built-in header: float2, __device__, mathematics

    std::string text() const;
};

KernelSource kernel_source(const KernelSpec& spec, const std::optional<CallbackSource>& load = {},
                           const std::optional<CallbackSource>& store = {});

}  // namespace splitfft
