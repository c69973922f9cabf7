// A hash that is wide enough to stand for its text.
#pragma once

#include <fmt/core.h>
#include <xxhash.h>

#include <string>
#include <string_view>

namespace splitfft {

// 32 hexadecimal digits.
inline std::string digest(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace splitfft
