// The calls that we make to hipRTC and NVRTC. A test compares them with the vendors' headers.
#pragma once

#include <cstddef>

// X(our name, hipRTC's, NVRTC's, parameters). All return 0 or a status.
#define SPLITFFT_RTC_CALLS(X)                                                                               \
    X(create, hiprtcCreateProgram, nvrtcCreateProgram, void**, const char*, const char*, int, const char**, \
      const char**)                                                                                         \
    X(destroy, hiprtcDestroyProgram, nvrtcDestroyProgram, void**)                                           \
    X(compile, hiprtcCompileProgram, nvrtcCompileProgram, void*, int, const char**)                         \
    X(log_size, hiprtcGetProgramLogSize, nvrtcGetProgramLogSize, void*, std::size_t*)                       \
    X(log, hiprtcGetProgramLog, nvrtcGetProgramLog, void*, char*)                                           \
    X(code_size, hiprtcGetCodeSize, nvrtcGetCUBINSize, void*, std::size_t*)                                 \
    X(code, hiprtcGetCode, nvrtcGetCUBIN, void*, char*)

// X(name, parameters)
#define SPLITFFT_NVRTC_CALLS(X)             \
    X(nvrtcVersion, int*, int*)             \
    X(nvrtcGetPTXSize, void*, std::size_t*) \
    X(nvrtcGetPTX, void*, char*)            \
    X(nvrtcGetNumSupportedArchs, int*)      \
    X(nvrtcGetSupportedArchs, int*)
