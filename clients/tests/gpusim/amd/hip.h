// What the parts of the HIP runtime's C interface share. It has ROCm 6's numbers and layouts, and every call completes
// before it returns.
#pragma once

#include "core/stream.h"

namespace gpusim::amd {

enum Status {
    success = 0,
    invalid_value = 1,
    out_of_memory = 2,
    no_device = 100,
    invalid_device = 101,
    no_binary = 209,
    not_found = 500,
    launch_failure = 719,
    capture_unsupported = 900
};

inline thread_local int current_device = 0, last_error = success;

inline int attempt(Status on_fault, const std::function<void()>& call) {
    const int status = guarded(on_fault, call);
    if (status != success) last_error = status;
    return status;
}

// A call whose only effect is its result.
template <class T, class Value>
int answer(T* result, const Value& value) {
    *result = T(value);
    return success;
}

}  // namespace gpusim::amd
