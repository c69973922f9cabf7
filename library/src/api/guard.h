// The edge of the library: no exception passes it, and each failure leaves a sentence for rocfft_ext_last_error().
#pragma once

#include <utility>

#include "support/error.h"

namespace splitfft {

// Only inside a catch block.
rocfft_status record_current_exception(const char* function) noexcept;

// The body of every C entry point is `return guard(__func__, [&] { ... });`.
template <typename Body>
rocfft_status guard(const char* function, Body&& body) noexcept {
    try {
        std::forward<Body>(body)();
        return rocfft_status_success;
    } catch (...) {
        return record_current_exception(function);
    }
}

[[noreturn]] void throw_null(const char* name, rocfft_status status);

// The argument of that name, which must not be null.
template <typename T>
T& required(T* pointer, const char* name, rocfft_status status = rocfft_status_invalid_arg_value) {
    if (pointer == nullptr) throw_null(name, status);
    return *pointer;
}

[[noreturn]] void throw_unknown(const char* what, int value);

// An enumerator, which must be between 0 and `last`: C callers can pass any number.
template <typename Enum>
Enum known(Enum value, Enum last, const char* what) {
    if (static_cast<unsigned>(value) > static_cast<unsigned>(last)) throw_unknown(what, static_cast<int>(value));
    return value;
}

}  // namespace splitfft
