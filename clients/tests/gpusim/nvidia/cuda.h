// What the parts of the CUDA driver's C interface share. Every call completes before it returns. Like the real driver
// it wants a current context, and unlike it, it leaves out the 32-bit calls that lack `_v2`.
#pragma once

#include <atomic>

#include "nvidia/machine.h"

namespace gpusim::nvidia {

enum Status {
    success = 0,
    invalid_value = 1,
    out_of_memory = 2,
    not_initialized = 3,
    no_device = 100,
    invalid_device = 101,
    invalid_context = 201,
    no_binary = 209,
    not_found = 500,
    launch_failed = 719,
    capture_unsupported = 900
};

constexpr int threads_per_sm = 2048;

inline std::atomic<bool> initialized = false;
inline thread_local std::array<Context*, 64> stack;
inline thread_local size_t depth = 0;
inline Context* current() { return depth ? stack[depth - 1] : nullptr; }

inline int valid(int device = 0) {
    return !initialized ? not_initialized : device < 0 || device >= device_count("sm_") ? invalid_device : success;
}
inline int ready() { return !initialized ? not_initialized : current() ? success : invalid_context; }

inline int in_context(Status on_fault, const std::function<void()>& call) {
    return ready() == success ? guarded(on_fault, call) : ready();
}

// A call whose only effect is its result.
template <class T, class Value>
int answer(T* result, const Value& value, int status) {
    *result = T(value);
    return status;
}

}  // namespace gpusim::nvidia
