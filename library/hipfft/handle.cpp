#include "handle.h"

#include <algorithm>

#include "current_device.h"

using namespace splitfft::hipfft;
using rocfft::check;

namespace {

// On paper if there is a target.
rocfft::PlanHandle create_plan(const Shape& shape, Variant variant, double scale, const char* target,
                               rocfft_field in = nullptr, rocfft_field out = nullptr) {
    const auto description = rocfft::create<rocfft::DescriptionHandle>(rocfft_plan_description_create);
    check(rocfft_plan_description_set_data_layout(description.get(), rocfft_array_type_unset, rocfft_array_type_unset,
                                                  nullptr, nullptr, shape.in.strides.size(), shape.in.strides.data(),
                                                  shape.in.distance, shape.out.strides.size(), shape.out.strides.data(),
                                                  shape.out.distance));
    check(rocfft_plan_description_set_scale_factor(description.get(), scale));
    check(rocfft_ext_plan_description_set_target(description.get(), target));
    if (in != nullptr) check(rocfft_plan_description_add_infield(description.get(), in));
    if (out != nullptr) check(rocfft_plan_description_add_outfield(description.get(), out));
    const auto type =
        static_cast<rocfft_transform_type>((shape.elements.is_complex() ? 0 : 2) + (variant.inverse ? 1 : 0));
    return rocfft::create<rocfft::PlanHandle>(
        rocfft_plan_create, variant.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace, type,
        shape.elements.precision, shape.lengths.size(), shape.lengths.data(), shape.batch, description.get());
}

std::size_t work_bytes_of(rocfft_plan plan) {
    std::size_t bytes = 0;
    check(rocfft_plan_get_work_buffer_size(plan, &bytes));
    return bytes;
}

bool is_inverse(const Elements& elements, int direction) {
    require(!elements.is_complex() || direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD,
            HIPFFT_INVALID_VALUE);
    return elements.is_complex() ? direction == HIPFFT_BACKWARD : elements.real_output;
}

}  // namespace

std::size_t splitfft::hipfft::work_bytes_for(const Shape& shape) {
    rocfft_ext_device_info device{};
    check(rocfft_ext_get_device_info(&device));
    std::size_t most = 0;
    for (const Variant variant : {Variant{false, false}, {false, true}, {true, false}, {true, true}}) {
        if (variant.inverse ? shape.elements.real_input : shape.elements.real_output) continue;
        if (variant.in_place && !is_meant_for_in_place(shape)) continue;
        most = std::max(most, work_bytes_of(create_plan(shape, variant, 1, device.target).get()));
    }
    return most;
}

void hipfftHandle_t::make_plan(const Shape& shape) {
    // That also checks the shape. A plan for several GPUs keeps its own buffers.
    const std::size_t on_one_gpu = work_bytes_for(shape), bytes = gpus_.empty() ? on_one_gpu : 0;
    shape_.reset();
    plans_ = {};
    spread_plans_.clear();
    load = store = {};
    set_work_area(nullptr);
    if (allocates_work_area) {
        require(rocfft_ext_malloc(&work_area_, bytes) == rocfft_status_success, HIPFFT_ALLOC_FAILED);
        own_work_area_.reset(work_area_);
    }
    check(rocfft_ext_get_device(&device_));
    work_bytes_ = bytes;
    plan_scale_ = scale;
    shape_ = shape;
}

const Shape& hipfftHandle_t::shape() const {
    if (!shape_) throw Refusal{HIPFFT_INVALID_PLAN};
    return *shape_;
}

void hipfftHandle_t::set_work_area(void* area) {
    own_work_area_.reset();
    work_area_ = area;
}

rocfft_plan hipfftHandle_t::plan_for(Variant variant) {
    const std::scoped_lock lock(plans_mutex_);
    rocfft::PlanHandle& plan = plans_.at((variant.inverse ? 2 : 0) + (variant.in_place ? 1 : 0));
    if (!plan) {
        const CurrentDevice current(device_);
        plan = create_plan(shape(), variant, plan_scale_, nullptr);
    }
    return plan.get();
}

void hipfftHandle_t::execute(void* input, void* output, int direction) {
    const bool inverse = is_inverse(shape().elements, direction);
    require(input != nullptr && output != nullptr, HIPFFT_INVALID_VALUE);
    run(plan_for({inverse, input == output}), &input, &output);
}

void hipfftHandle_t::execute(SpreadArray& input, SpreadArray& output, int direction) {
    const Variant variant{is_inverse(shape().elements, direction), &input == &output};
    require(input.arrangement().is_real == shape().elements.real_input, HIPFFT_INVALID_VALUE);
    const Arrangement result = output.result_arrangement(shape().elements.real_output, variant.in_place);
    const std::scoped_lock lock(plans_mutex_);
    rocfft::PlanHandle& plan = spread_plans_[{variant, input.arrangement(), result}];
    if (!plan)
        plan = create_plan(shape(), variant, plan_scale_, nullptr, input.field(input.arrangement()).get(),
                           output.field(result).get());
    run(plan.get(), input.pointers(), output.pointers());
    output.set_arrangement(result);
}

void hipfftHandle_t::set_gpus(std::vector<int> gpus) {
    require(!shape_, HIPFFT_INVALID_PLAN);
    gpus_ = std::move(gpus);
}

void hipfftHandle_t::report_work_bytes(std::size_t* sizes) const {
    std::fill_n(sizes, std::max<std::size_t>(gpus_.size(), 1), work_bytes_);
}

void hipfftHandle_t::run(rocfft_plan plan, void** input, void** output) {
    const auto info = rocfft::create<rocfft::InfoHandle>(rocfft_execution_info_create);
    // A variant that needs more than was reported is left to allocate for itself: one in place with unlike layouts,
    // or one whose kernels could not be compiled.
    if (work_area_ != nullptr && work_bytes_of(plan) <= work_bytes_)
        check(rocfft_execution_info_set_work_buffer(info.get(), work_area_, work_bytes_));
    check(rocfft_execution_info_set_stream(info.get(), stream));
    check(rocfft_execution_info_set_load_callback(info.get(), &load.function, &load.data, 0));
    check(rocfft_execution_info_set_store_callback(info.get(), &store.function, &store.data, 0));
    check(rocfft_execute(plan, input, output, info.get()));
}
