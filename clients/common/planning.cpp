#include "common/planning.h"

namespace client {

using rocfft::check;

namespace {

// Empty if the side is packed, or if its strides travel in the axes of a general plan.
Sizes strides_to_state(const Transform& transform, End end) {
    return !is_plain(transform) || is_packed(transform, end) ? Sizes{} : layout_of(transform, end).strides;
}

}  // namespace

rocfft::DescriptionHandle describe(const Transform& transform) {
    auto description = rocfft::create<rocfft::DescriptionHandle>(rocfft_plan_description_create);
    const Sizes in = strides_to_state(transform, End::input), out = strides_to_state(transform, End::output);
    check(rocfft_plan_description_set_data_layout(
        description.get(), array_type(transform, End::input), array_type(transform, End::output),
        transform.in.offsets.data(), transform.out.offsets.data(), transform.rank(), in.empty() ? nullptr : in.data(),
        in.empty() ? 0 : in.back(), transform.rank(), out.empty() ? nullptr : out.data(),
        out.empty() ? 0 : out.back()));
    check(rocfft_plan_description_set_scale_factor(description.get(), transform.scale));
    check(rocfft_ext_plan_description_set_normalization(description.get(), transform.normalization));
    check(rocfft_ext_plan_description_set_overwrite_input(description.get(), transform.overwrite_input));
    if (transform.instant) check(rocfft_ext_plan_description_set_effort(description.get(), rocfft_ext_effort_instant));
    return description;
}

rocfft::PlanHandle make_plan(const Transform& transform, rocfft_plan_description description) {
    const auto placement = transform.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace;
    if (!is_plain(transform)) {
        return rocfft::create<rocfft::PlanHandle>(rocfft_ext_plan_create, placement, transform.operation,
                                                  transform.precision, transform.axes.size(), transform.axes.data(),
                                                  description);
    }
    return rocfft::create<rocfft::PlanHandle>(rocfft_plan_create, placement, transform_type(transform),
                                              transform.precision, transform.rank(), transform.lengths().data(),
                                              transform.batch(), description);
}

rocfft::PlanHandle make_plan(const Transform& transform, const std::string& target) {
    const rocfft::DescriptionHandle description = describe(transform);
    if (!target.empty()) check(rocfft_ext_plan_description_set_target(description.get(), target.c_str()));
    return make_plan(transform, description.get());
}

rocfft_ext_backend current_backend() {
    rocfft_ext_backend backend{};
    check(rocfft_ext_get_backend(&backend));
    return backend;
}

rocfft_ext_device_info current_device_info() {
    rocfft_ext_device_info info{};
    check(rocfft_ext_get_device_info(&info));
    return info;
}

}  // namespace client
