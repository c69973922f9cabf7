// The edge of libhipfft: no exception passes it.
#pragma once

#include <hipfft/hipfft.h>

#include <new>
#include <rocfft/rocfft.hpp>

namespace splitfft::hipfft {

struct Refusal {
    hipfftResult result;
};

inline void require(bool condition, hipfftResult otherwise) {
    if (!condition) throw Refusal{otherwise};
}

inline rocfft::Buffer<std::byte> allocate(std::size_t bytes) try {
    return rocfft::Buffer<std::byte>(bytes);
} catch (const rocfft::Error&) {
    throw Refusal{HIPFFT_ALLOC_FAILED};
}

// The result of a call that librocfft refused. rocfft_ext_last_error() has its reason.
inline hipfftResult result_of(rocfft_status status, hipfftResult on_failure) {
    if (status == rocfft_status_failure) return on_failure;
    if (status == rocfft_status_invalid_dimensions) return HIPFFT_INVALID_SIZE;
    if (status == rocfft_status_invalid_work_buffer) return HIPFFT_NO_WORKSPACE;
    // hipFFT reports a layout that no placement can have as a parse error.
    const bool is_layout = status == rocfft_status_invalid_strides || status == rocfft_status_invalid_distance;
    return is_layout ? HIPFFT_PARSE_ERROR : HIPFFT_INVALID_VALUE;
}

template <typename Body>
hipfftResult guard(Body body, hipfftResult on_failure = HIPFFT_SETUP_FAILED) noexcept {
    try {
        body();
        return HIPFFT_SUCCESS;
    } catch (const Refusal& refusal) {
        return refusal.result;
    } catch (const rocfft::Error& error) {
        return result_of(error.status(), on_failure);
    } catch (const std::bad_alloc&) {
        return HIPFFT_ALLOC_FAILED;
    } catch (...) {
        return HIPFFT_INTERNAL_ERROR;
    }
}

}  // namespace splitfft::hipfft
