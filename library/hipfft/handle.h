// What a hipfftHandle points to, and how the entry points reach it.
#pragma once

#include <algorithm>
#include <mutex>
#include <optional>

#include "plan.h"

struct hipfftHandle_t {
    // Calls take turns, so that the passes of two executions do not mingle in the one work area.
    std::mutex mutex;
    splitfft::hipfft::PlanOptions options;
    void* stream = nullptr;
    std::optional<splitfft::hipfft::Plan> made;

    // An entry point that is for one type of transform names it.
    splitfft::hipfft::Plan& plan(std::optional<hipfftType> type = {}) {
        if (!made || (type && made->shape().elements != splitfft::hipfft::elements_of(*type)))
            throw splitfft::hipfft::Refusal{HIPFFT_INVALID_PLAN};
        return *made;
    }

    // One size for each GPU.
    void report_work_bytes(std::size_t* sizes) const {
        std::fill_n(sizes, std::max<std::size_t>(options.gpus.size(), 1), made ? made->work_bytes() : 0);
    }
};

namespace splitfft::hipfft {

template <typename Body>
hipfftResult guard(hipfftHandle handle, Body body, hipfftResult on_failure = HIPFFT_SETUP_FAILED) noexcept {
    const auto locked = [&] {
        const std::scoped_lock lock(handle->mutex);
        body();
    };
    return handle != nullptr ? guard(locked, on_failure) : HIPFFT_INVALID_PLAN;
}

}  // namespace splitfft::hipfft
