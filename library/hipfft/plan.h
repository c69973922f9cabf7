// A hipFFT plan: a shape, and the librocfft plans for the directions and placements in which it may be executed.
#pragma once

#include <map>
#include <tuple>

#include "spread_array.h"

namespace splitfft::hipfft {

struct Variant {
    bool inverse, in_place;

    auto operator<=>(const Variant&) const = default;
};

// From the planner alone: enough for every variant that the shape is meant for.
std::size_t work_bytes_for(const Shape& shape);

// What a handle takes before its plan is made.
struct PlanOptions {
    double scale = 1;
    bool allocates_work_area = true;
    std::vector<int> gpus;  // empty for the current device
};

struct Callback {
    void *function = nullptr, *data = nullptr;
};

class Plan {
  public:
    // Compiles and uploads all that the variants it is meant for need, so that a first execution only launches.
    Plan(Shape shape, PlanOptions options);

    const Shape& shape() const { return shape_; }
    const std::vector<int>& gpus() const { return options_.gpus; }
    std::size_t work_bytes() const { return work_bytes_; }
    // Null does not take away the plan's own.
    void set_work_area(void* area);
    void execute(void* input, void* output, int direction, void* stream);
    void execute(SpreadArray& input, SpreadArray& output, int direction, void* stream);

    Callback load, store;

  private:
    rocfft_plan prepared(Variant variant);
    void grow_own_area(std::size_t bytes);
    void run(rocfft_plan plan, void** input, void** output, void* stream);

    Shape shape_;
    PlanOptions options_;
    int device_ = rocfft::current_device();
    std::size_t work_bytes_;
    // The last is in use. A graph may still hold one that it outgrew.
    std::vector<rocfft::Buffer<std::byte>> own_areas_;
    void* callers_area_ = nullptr;
    std::map<Variant, rocfft::PlanHandle> variants_;
    std::map<std::tuple<Variant, Arrangement, Arrangement>, rocfft::PlanHandle> spread_variants_;
};

}  // namespace splitfft::hipfft
