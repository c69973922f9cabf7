#include "plan.h"

#include <algorithm>

namespace splitfft::hipfft {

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

std::vector<Variant> variants_meant_for(const Shape& shape) {
    std::vector<Variant> variants{{false, false}, {false, true}, {true, false}, {true, true}};
    std::erase_if(variants, [&](Variant variant) {
        return (variant.inverse ? shape.elements.real_input : shape.elements.real_output) ||
               (variant.in_place && !is_meant_for_in_place(shape));
    });
    return variants;
}

bool is_inverse(const Elements& elements, int direction) {
    require(!elements.is_complex() || direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD,
            HIPFFT_INVALID_VALUE);
    return elements.is_complex() ? direction == HIPFFT_BACKWARD : elements.real_output;
}

}  // namespace

std::size_t work_bytes_for(const Shape& shape) {
    rocfft_ext_device_info device{};
    check(rocfft_ext_get_device_info(&device));
    std::size_t most = 0;
    for (const Variant variant : variants_meant_for(shape))
        most = std::max(most, rocfft::work_bytes(create_plan(shape, variant, 1, device.target).get()));
    return most;
}

// The size is the estimate, not what the real plans report, as programs allocate by the estimate.
Plan::Plan(Shape shape, PlanOptions options)
    : shape_(std::move(shape)), options_(std::move(options)), work_bytes_(work_bytes_for(shape_)) {
    if (!gpus().empty()) {
        work_bytes_ = 0;  // plans with fields keep their own buffers, and depend on the arrays
        return;
    }
    grow_own_area(work_bytes_);  // first, so that a lack of memory is known before anything compiles
    std::size_t most = 0;
    for (const Variant variant : variants_meant_for(shape_))
        most = std::max(most, rocfft::work_bytes(prepared(variant)));
    if (most > work_bytes_) own_areas_.clear();
    grow_own_area(most);
}

void Plan::set_work_area(void* area) {
    if (area == nullptr && options_.allocates_work_area) return;
    options_.allocates_work_area = false;
    own_areas_.clear();
    callers_area_ = area;
}

void Plan::grow_own_area(std::size_t bytes) {
    if (!options_.allocates_work_area || bytes <= (own_areas_.empty() ? 0 : own_areas_.back().size())) return;
    const rocfft::DeviceScope scope(device_);
    own_areas_.push_back(allocate(bytes));
}

rocfft_plan Plan::prepared(Variant variant) {
    rocfft::PlanHandle& plan = variants_[variant];
    if (!plan) {
        const rocfft::DeviceScope scope(device_);
        plan = create_plan(shape_, variant, options_.scale, nullptr);
    }
    return plan.get();
}

void Plan::execute(void* input, void* output, int direction, void* stream) {
    const bool inverse = is_inverse(shape_.elements, direction);
    require(input != nullptr && output != nullptr, HIPFFT_INVALID_VALUE);
    run(prepared({inverse, input == output}), &input, &output, stream);
}

void Plan::execute(SpreadArray& input, SpreadArray& output, int direction, void* stream) {
    const Variant variant{is_inverse(shape_.elements, direction), &input == &output};
    require(input.arrangement().is_real == shape_.elements.real_input, HIPFFT_INVALID_VALUE);
    const Arrangement result = output.result_arrangement(shape_.elements.real_output, variant.in_place);
    rocfft::PlanHandle& plan = spread_variants_[{variant, input.arrangement(), result}];
    if (!plan) {
        plan = create_plan(shape_, variant, options_.scale, nullptr, input.field(input.arrangement()).get(),
                           output.field(result).get());
    }
    run(plan.get(), input.pointers(), output.pointers(), stream);
    output.set_arrangement(result);
}

// One in place with unlike layouts may need more than was reported, and so may one whose kernels did not compile.
// If the area is the caller's it then gets none, and librocfft allocates for this execution alone.
void Plan::run(rocfft_plan plan, void** input, void** output, void* stream) {
    const auto info = rocfft::create<rocfft::InfoHandle>(rocfft_execution_info_create);
    const std::size_t needed = rocfft::work_bytes(plan);
    grow_own_area(needed);
    if (!own_areas_.empty())
        check(rocfft_execution_info_set_work_buffer(info.get(), own_areas_.back().data(), own_areas_.back().size()));
    else if (callers_area_ != nullptr && needed <= work_bytes_)
        check(rocfft_execution_info_set_work_buffer(info.get(), callers_area_, work_bytes_));
    check(rocfft_execution_info_set_stream(info.get(), stream));
    check(rocfft_execution_info_set_load_callback(info.get(), &load.function, &load.data, 0));
    check(rocfft_execution_info_set_store_callback(info.get(), &store.function, &store.data, 0));
    check(rocfft_execute(plan, input, output, info.get()));
}

}  // namespace splitfft::hipfft
