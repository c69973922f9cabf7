// One kernel's code as stores hold it: compressed on its own, with a checksum that ties it to its key.
#pragma once

#include <string>

#include "rtc/kernel_source.h"

namespace splitfft {

struct StoredKernel {
    std::string target, name, key, checksum, packed;

    bool operator==(const StoredKernel&) const = default;
    bool is_intact() const;
    // Throws Error if it is damaged.
    std::string code() const;
};

// zstd's levels.
enum class Compression { quick = 3, tight = 17 };

StoredKernel pack_kernel(const std::string& target, const KernelSource& kernel, const std::string& code,
                         Compression compression);

}  // namespace splitfft
