// The trace log: one line for each call, as `function,key,value,...`.
#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <type_traits>

#include "api/names.h"
#include "support/log.h"

namespace splitfft {

// A null array is traced as an empty one.
inline std::span<const std::size_t> traced_array(const std::size_t* values, std::size_t count) {
    return {values, values != nullptr ? count : 0};
}

template <typename T>
std::string trace_text(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return name_of(value);
    } else if constexpr (std::is_pointer_v<T>) {
        return fmt::format("{}", static_cast<const void*>(value));
    } else if constexpr (std::is_same_v<T, std::span<const std::size_t>>) {
        std::string list;
        for (const std::size_t entry : value) list += fmt::format("{}{}", list.empty() ? "" : ",", entry);
        return "[" + list + "]";
    } else {
        return fmt::format("{}", value);
    }
}

template <typename... KeysAndValues>
void trace(const char* function, const KeysAndValues&... items) {
    if (is_logging(Channel::trace)) log_line(Channel::trace, (std::string(function) + ... + ("," + trace_text(items))));
}

}  // namespace splitfft
