// What a hipfftHandle points to.
#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>

#include "spread_array.h"

namespace splitfft::hipfft {

// One of the up to four librocfft plans that stand behind a hipFFT plan.
struct Variant {
    bool inverse, in_place;

    auto operator<=>(const Variant&) const = default;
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
    // One size for each GPU.
    void report_work_bytes(std::size_t* sizes) const;
    // Empty unless they were set, before the plan was made.
    const std::vector<int>& gpus() const { return gpus_; }
    void set_gpus(std::vector<int> gpus);
    bool owns_work_area() const { return own_work_area_ != nullptr; }
    void set_work_area(void* area);
    void execute(void* input, void* output, int direction);
    void execute(splitfft::hipfft::SpreadArray& input, splitfft::hipfft::SpreadArray& output, int direction);

    double scale = 1;
    bool allocates_work_area = true;
    void* stream = nullptr;
    splitfft::hipfft::Callback load, store;

  private:
    rocfft_plan plan_for(splitfft::hipfft::Variant variant);
    void run(rocfft_plan plan, void** input, void** output);

    std::optional<splitfft::hipfft::Shape> shape_;
    double plan_scale_ = 1;
    int device_ = 0;
    std::size_t work_bytes_ = 0;
    void* work_area_ = nullptr;
    rocfft::MemoryHandle own_work_area_;
    std::mutex plans_mutex_;
    std::array<rocfft::PlanHandle, 4> plans_;
    std::vector<int> gpus_;
    std::map<std::tuple<splitfft::hipfft::Variant, splitfft::hipfft::Arrangement, splitfft::hipfft::Arrangement>,
             rocfft::PlanHandle>
        spread_plans_;
};

namespace splitfft::hipfft {

inline hipfftHandle_t& checked(hipfftHandle plan) {
    require(plan != nullptr, HIPFFT_INVALID_PLAN);
    return *plan;
}

inline hipfftResult check_type(hipfftHandle plan, hipfftType type) {
    return guard([&] { require(checked(plan).shape().elements == elements_of(type), HIPFFT_INVALID_PLAN); });
}

}  // namespace splitfft::hipfft
