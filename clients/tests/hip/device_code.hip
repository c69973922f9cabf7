#include <hip/hip_runtime.h>

#include "device_code.h"

template <typename T>
__device__ T counting_load(T* buffer, size_t offset, void* counts, void* /*shared*/) {
    ++static_cast<int*>(counts)[offset];
    return buffer[offset];
}

template <typename T>
__device__ void counting_store(T* buffer, size_t offset, T value, void* counts, void* /*shared*/) {
    ++static_cast<int*>(counts)[offset];
    buffer[offset] = value;
}

__device__ double2 scaling_load(double2* buffer, size_t offset, void* factor, void* /*shared*/) {
    return buffer[offset] * *static_cast<double*>(factor);
}

__device__ void scaling_store(double2* buffer, size_t offset, double2 value, void* factor, void* /*shared*/) {
    buffer[offset] = value * *static_cast<double*>(factor);
}

// In the order of DeviceFunction.
__device__ void* device_functions[] = {
    reinterpret_cast<void*>(counting_load<float>),  reinterpret_cast<void*>(counting_load<float2>),
    reinterpret_cast<void*>(counting_store<float>), reinterpret_cast<void*>(counting_store<float2>),
    reinterpret_cast<void*>(scaling_load),          reinterpret_cast<void*>(scaling_store)};

void* tests::address_of(DeviceFunction function) {
    void* address = nullptr;
    const size_t offset = static_cast<size_t>(function) * sizeof address;
    return hipMemcpyFromSymbol(&address, HIP_SYMBOL(device_functions), sizeof address, offset) == hipSuccess ? address
                                                                                                             : nullptr;
}
