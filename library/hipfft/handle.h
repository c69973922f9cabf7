// What a hipfftHandle points to.
#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "shape.h"

namespace splitfft::hipfft {

// One of the up to four librocfft plans that stand behind a hipFFT plan.
struct Variant {
    bool inverse, in_place;
};

// From the planner alone: enough for every variant that the shape is meant for.
std::size_t work_bytes_for(const Shape& shape);

struct Callback {
    void *function = nullptr, *data = nullptr;
};

}  // namespace splitfft::hipfft

struct hipfftHandle_t {
    // Replaces any earlier plan.
    void make_plan(const splitfft::hipfft::Shape& shape);
    const splitfft::hipfft::Shape& shape() const;
    std::size_t work_bytes() const { return work_bytes_; }
    bool owns_work_area() const { return own_work_area_ != nullptr; }
    void set_work_area(void* area);
    void execute(void* input, void* output, int direction);

    double scale = 1;
    bool allocates_work_area = true;
    void* stream = nullptr;
    splitfft::hipfft::Callback load, store;

  private:
    rocfft_plan plan_for(splitfft::hipfft::Variant variant);

    std::optional<splitfft::hipfft::Shape> shape_;
    double plan_scale_ = 1;
    int device_ = 0;
    std::size_t work_bytes_ = 0;
    void* work_area_ = nullptr;
    rocfft::MemoryHandle own_work_area_;
    std::mutex plans_mutex_;
    std::array<rocfft::PlanHandle, 4> plans_;
};

namespace splitfft::hipfft {

inline hipfftHandle_t& checked(hipfftHandle plan) {
    require(plan != nullptr, HIPFFT_INVALID_PLAN);
    return *plan;
}

}  // namespace splitfft::hipfft
