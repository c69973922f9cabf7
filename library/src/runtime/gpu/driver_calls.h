// The calls that we make to the HIP runtime and the CUDA driver, and the numbers and layouts that go with them. A test
// compares all of it with the vendors' headers.
#pragma once

#include <cstddef>

// X(our name, HIP's, CUDA's, parameters): where the two differ only in name. All return 0 or a status.
#define SPLITFFT_COMMON_CALLS(X)                                                                              \
    X(device_count, hipGetDeviceCount, cuDeviceGetCount, int*)                                                \
    X(device_name, hipDeviceGetName, cuDeviceGetName, char*, int, int)                                        \
    X(device_attribute, hipDeviceGetAttribute, cuDeviceGetAttribute, int*, int, int)                          \
    X(version, hipRuntimeGetVersion, cuDriverGetVersion, int*)                                                \
    X(synchronize_device, hipDeviceSynchronize, cuCtxSynchronize)                                             \
    X(memory_info, hipMemGetInfo, cuMemGetInfo_v2, std::size_t*, std::size_t*)                                \
    X(allocate, hipMalloc, cuMemAlloc_v2, void**, std::size_t)                                                \
    X(release, hipFree, cuMemFree_v2, void*)                                                                  \
    X(allocate_pinned, hipHostMalloc, cuMemHostAlloc, void**, std::size_t, unsigned)                          \
    X(release_pinned, hipHostFree, cuMemFreeHost, void*)                                                      \
    X(can_reach_peer, hipDeviceCanAccessPeer, cuDeviceCanAccessPeer, int*, int, int)                          \
    X(create_stream, hipStreamCreateWithFlags, cuStreamCreate, void**, unsigned)                              \
    X(destroy_stream, hipStreamDestroy, cuStreamDestroy_v2, void*)                                            \
    X(synchronize_stream, hipStreamSynchronize, cuStreamSynchronize, void*)                                   \
    X(is_capturing, hipStreamIsCapturing, cuStreamIsCapturing, void*, int*)                                   \
    X(wait_for_event, hipStreamWaitEvent, cuStreamWaitEvent, void*, void*, unsigned)                          \
    X(create_event, hipEventCreateWithFlags, cuEventCreate, void**, unsigned)                                 \
    X(destroy_event, hipEventDestroy, cuEventDestroy_v2, void*)                                               \
    X(record_event, hipEventRecord, cuEventRecord, void*, void*)                                              \
    X(synchronize_event, hipEventSynchronize, cuEventSynchronize, void*)                                      \
    X(elapsed_time, hipEventElapsedTime, cuEventElapsedTime, float*, void*, void*)                            \
    X(load_module, hipModuleLoadData, cuModuleLoadData, void**, const void*)                                  \
    X(unload_module, hipModuleUnload, cuModuleUnload, void*)                                                  \
    X(get_function, hipModuleGetFunction, cuModuleGetFunction, void**, void*, const char*)                    \
    X(launch, hipModuleLaunchKernel, cuLaunchKernel, void*, unsigned, unsigned, unsigned, unsigned, unsigned, \
      unsigned, unsigned, void*, void**, void**)

// Likewise, but not every runtime has it.
#define SPLITFFT_OPTIONAL_COMMON_CALLS(X) \
    X(exchange_capture_mode, hipThreadExchangeStreamCaptureMode, cuThreadExchangeStreamCaptureMode, int*)

// X(name, parameters)
#define SPLITFFT_HIP_CALLS(X)                                                                               \
    X(hipGetDevice, int*)                                                                                   \
    X(hipSetDevice, int)                                                                                    \
    X(hipGetLastError)                                                                                      \
    X(hipDeviceEnablePeerAccess, int, unsigned)                                                             \
    X(hipMemcpy2DAsync, void*, std::size_t, const void*, std::size_t, std::size_t, std::size_t, int, void*) \
    X(hipMemcpyAsync, void*, const void*, std::size_t, int, void*)                                          \
    X(hipPointerGetAttributes, void*, const void*)

#define SPLITFFT_CUDA_CALLS(X)                               \
    X(cuInit, unsigned)                                      \
    X(cuGetErrorString, int, const char**)                   \
    X(cuDeviceGet, int*, int)                                \
    X(cuDevicePrimaryCtxRetain, void**, int)                 \
    X(cuCtxGetCurrent, void**)                               \
    X(cuCtxSetCurrent, void*)                                \
    X(cuCtxPushCurrent_v2, void*)                            \
    X(cuCtxPopCurrent_v2, void**)                            \
    X(cuCtxGetDevice, int*)                                  \
    X(cuCtxEnablePeerAccess, void*, unsigned)                \
    X(cuMemcpyAsync, void*, const void*, std::size_t, void*) \
    X(cuPointerGetAttribute, void*, int, const void*)        \
    X(cuFuncSetAttribute, void*, int, int)

// Not every driver has these.
#define SPLITFFT_OPTIONAL_CUDA_CALLS(X)               \
    X(cuCtxGetId, void*, unsigned long long*)         \
    X(cuMemcpy2DAsync_v2, const cuda::Copy2d*, void*) \
    X(cuDevicePrimaryCtxGetState, int, unsigned*, int*)

namespace splitfft {

// The same in both.
inline constexpr int status_out_of_memory = 2, status_no_device = 100, status_peer_already_enabled = 704;
inline constexpr int stream_non_blocking = 1, capture_mode_relaxed = 2;

namespace hip {

inline constexpr int status_refused_in_capture = 900, copy_any_direction = 4, attribute_pageable_access = 65;
// From ROCm 6 on. Before, unknown memory was an error and 0 was pinned host memory.
inline constexpr int memory_unregistered = 0;

struct PointerAttributes {
    int type, device;
    void *device_pointer, *host_pointer;
    int is_managed;
    unsigned flags;
};

// Of hipDeviceProp_t, which alone holds the processor's name.
struct PropertyLayout {
    const char* function;
    std::size_t bytes, name_position;
};
inline constexpr PropertyLayout rocm5_properties{"hipGetDeviceProperties", 792, 396};
inline constexpr PropertyLayout rocm6_properties{"hipGetDevicePropertiesR0600", 1472, 1160};

}  // namespace hip

namespace cuda {

inline constexpr int status_stub_library = 34;
inline constexpr int attribute_major = 75, attribute_minor = 76, attribute_pageable_access = 88;
inline constexpr int attribute_most_shared_bytes = 97;
inline constexpr int pointer_context = 1, pointer_memory_type = 2, pointer_in_current_context = 3;
inline constexpr int function_most_shared_bytes = 8;
inline constexpr int memory_unified = 4;

struct Copy2d {
    struct End {
        std::size_t x = 0, y = 0;
        int memory_type = memory_unified;
        const void *host = nullptr, *address = nullptr, *array = nullptr;
        std::size_t pitch = 0;
    } from, to;
    std::size_t bytes, count;
};

}  // namespace cuda

}  // namespace splitfft
