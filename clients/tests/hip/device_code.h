// The addresses of device functions that clang has compiled, as a HIP program gets them.
#pragma once

namespace tests {

enum class DeviceFunction {
    // Each adds 1 to the int at its offset in the callback's data.
    load_float,
    load_float2,
    store_float,
    store_float2,
    // Each multiplies by the double that is the callback's data.
    load_double2,
    store_double2,
};

void* address_of(DeviceFunction function);

}  // namespace tests
