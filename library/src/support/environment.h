// Environment variables, of which an empty one counts as unset.
#pragma once

#include <cstdlib>
#include <string>

namespace splitfft {

inline std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace splitfft
