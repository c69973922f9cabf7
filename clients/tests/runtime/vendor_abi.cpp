// Compiles only if the signatures, numbers and layouts that we declare by hand agree with a vendor's headers.
#include <cstddef>
#include <string_view>
#include <type_traits>

#include "rtc/rtc_calls.h"
#include "runtime/gpu/driver_calls.h"

#ifdef __HIP_PLATFORM_AMD__
#define __HIP_DISABLE_CPP_FUNCTIONS__  // NOLINT: overloads have no single address
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#else
#include <cuda.h>
#include <nvrtc.h>
#endif

namespace splitfft {
namespace {

// Our void stands for any type. Otherwise the sizes must match at every level, and so must being floating point.
template <class Ours, class Theirs>
constexpr bool passes_as() {
    if constexpr (std::is_void_v<Ours>) {
        return true;
    } else if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>) {
        return passes_as<std::remove_pointer_t<Ours>, std::remove_pointer_t<Theirs>>();
    } else if constexpr (std::is_class_v<Ours>) {
        return sizeof(Ours) == sizeof(Theirs);
    } else {
        return sizeof(Ours) == sizeof(Theirs) && std::is_floating_point_v<Ours> == std::is_floating_point_v<Theirs> &&
               std::is_scalar_v<Theirs>;
    }
}

template <class... Ours>
struct Signature {
    template <class Status, class... Theirs>
    static constexpr bool fits(Status (* /*function*/)(Theirs...)) {
        return passes_as<int, Status>() && (passes_as<Ours, Theirs>() && ...);
    }
};

#define EXPANDED(name) #name
#define CHECK_OWN(name, ...) static_assert(Signature<__VA_ARGS__>::fits(&name), #name);

#ifdef __HIP_PLATFORM_AMD__

#define CHECK_COMMON(ours, hip, cuda, ...) CHECK_OWN(hip, __VA_ARGS__)
SPLITFFT_HIP_CALLS(CHECK_OWN)
static_assert(std::is_same_v<decltype(hipGetErrorString(hipSuccess)), const char*>);

static_assert(status_out_of_memory == hipErrorOutOfMemory && status_no_device == hipErrorNoDevice);
static_assert(status_peer_already_enabled == hipErrorPeerAccessAlreadyEnabled);
static_assert(stream_non_blocking == hipStreamNonBlocking && capture_mode_relaxed == hipStreamCaptureModeRelaxed);
static_assert(hip::status_refused_in_capture == hipErrorStreamCaptureUnsupported);
static_assert(hip::copy_any_direction == hipMemcpyDefault);
static_assert(hip::attribute_pageable_access == hipDeviceAttributePageableMemoryAccess);
static_assert(sizeof(hip::PointerAttributes) == sizeof(hipPointerAttribute_t));
static_assert(offsetof(hip::PointerAttributes, device) == offsetof(hipPointerAttribute_t, device) &&
              offsetof(hip::PointerAttributes, host_pointer) == offsetof(hipPointerAttribute_t, hostPointer) &&
              offsetof(hip::PointerAttributes, is_managed) == offsetof(hipPointerAttribute_t, isManaged));
#if HIP_VERSION_MAJOR >= 6
static_assert(hip::memory_unregistered == hipMemoryTypeUnregistered);
#endif
constexpr hip::PropertyLayout layout = HIP_VERSION_MAJOR >= 6 ? hip::rocm6_properties : hip::rocm5_properties;
static_assert(layout.bytes == sizeof(hipDeviceProp_t) &&
              layout.name_position == offsetof(hipDeviceProp_t, gcnArchName));

#else

#define CHECK_COMMON(ours, hip, cuda, ...) CHECK_OWN(cuda, __VA_ARGS__)
SPLITFFT_CUDA_CALLS(CHECK_OWN)
SPLITFFT_OPTIONAL_CUDA_CALLS(CHECK_OWN)
SPLITFFT_NVRTC_CALLS(CHECK_OWN)

// A name that the header maps to another is an old call with other types. The one exception keeps its signature, and
// drivers before CUDA 12.8 have only its old name.
#define CHECK_NAME(ours, hip, cuda, ...) \
    static_assert(std::string_view(#cuda) == EXPANDED(cuda) || std::string_view(#cuda) == "cuEventElapsedTime", #cuda);
#define CHECK_OWN_NAME(name, ...) static_assert(std::string_view(#name) == EXPANDED(name), #name);
SPLITFFT_COMMON_CALLS(CHECK_NAME)
SPLITFFT_OPTIONAL_COMMON_CALLS(CHECK_NAME)
SPLITFFT_CUDA_CALLS(CHECK_OWN_NAME)
SPLITFFT_OPTIONAL_CUDA_CALLS(CHECK_OWN_NAME)

static_assert(status_out_of_memory == CUDA_ERROR_OUT_OF_MEMORY && status_no_device == CUDA_ERROR_NO_DEVICE);
static_assert(cuda::status_stub_library == CUDA_ERROR_STUB_LIBRARY);
static_assert(status_peer_already_enabled == CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED);
static_assert(stream_non_blocking == CU_STREAM_NON_BLOCKING && capture_mode_relaxed == CU_STREAM_CAPTURE_MODE_RELAXED);
static_assert(cuda::memory_unified == CU_MEMORYTYPE_UNIFIED);
static_assert(offsetof(cuda::Copy2d, from.memory_type) == offsetof(CUDA_MEMCPY2D, srcMemoryType) &&
              offsetof(cuda::Copy2d, to.address) == offsetof(CUDA_MEMCPY2D, dstDevice) &&
              offsetof(cuda::Copy2d, to.pitch) == offsetof(CUDA_MEMCPY2D, dstPitch) &&
              offsetof(cuda::Copy2d, count) == offsetof(CUDA_MEMCPY2D, Height));
static_assert(cuda::attribute_major == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
static_assert(cuda::attribute_minor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
static_assert(cuda::attribute_pageable_access == CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS);
static_assert(cuda::attribute_most_shared_bytes == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
static_assert(cuda::pointer_context == CU_POINTER_ATTRIBUTE_CONTEXT);
static_assert(cuda::pointer_in_current_context == CU_POINTER_ATTRIBUTE_DEVICE_POINTER);
static_assert(cuda::pointer_memory_type == CU_POINTER_ATTRIBUTE_MEMORY_TYPE);
static_assert(cuda::function_most_shared_bytes == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);

#endif

SPLITFFT_COMMON_CALLS(CHECK_COMMON)
SPLITFFT_OPTIONAL_COMMON_CALLS(CHECK_COMMON)
SPLITFFT_RTC_CALLS(CHECK_COMMON)

}  // namespace
}  // namespace splitfft
