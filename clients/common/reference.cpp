#include "common/reference.h"

#include <cmath>
#include <mutex>
#include <stdexcept>

#include "common/fftw_shape.h"

namespace client {
namespace {

// A box of `extents` within a packed array.
Layout box_in(Layout whole, const Sizes& extents) {
    whole.extents = extents;
    return whole;
}

Values padded(const Values& values, const Sizes& extents, const Layout& whole) {
    Values all(whole.count());
    auto next = values.begin();
    box_in(whole, extents).for_each([&](std::size_t offset) { all[offset] = *next++; });
    return all;
}

Values run_fftw(Transform transform, Values input) {
    const Layout in = layout_of(transform, End::input), out = layout_of(transform, End::output);
    const bool is_inverse = transform.operation == rocfft_ext_operation_inverse;
    // Reals lie in the real parts, two scalars apart.
    transform.axes[0].in_stride = in.real ? 2 : 1;
    transform.axes[0].out_stride = out.real ? 2 : 1;
    const FftwShape shape(transform);
    Values output(out.count());
    auto *from = reinterpret_cast<fftwl_complex*>(input.data()), *to = reinterpret_cast<fftwl_complex*>(output.data());
    const auto plan_with = [&](auto planner, auto... arguments) {
        return shape.plan(planner, arguments..., FFTW_ESTIMATE);
    };
    static std::mutex planner_mutex;
    const std::scoped_lock lock(planner_mutex);
    fftwl_plan plan = in.real && out.real ? plan_with(fftwl_plan_guru64_r2r, *from, *to, shape.kinds.data())
                      : in.real           ? plan_with(fftwl_plan_guru64_dft_r2c, *from, to)
                      : out.real
                          ? plan_with(fftwl_plan_guru64_dft_c2r, from, *to)
                          : plan_with(fftwl_plan_guru64_dft, from, to, is_inverse ? FFTW_BACKWARD : FFTW_FORWARD);
    if (plan == nullptr) throw std::runtime_error("FFTW cannot plan the reference transform");
    fftwl_execute(plan);
    fftwl_destroy_plan(plan);
    return output;
}

Values convolve(const Transform& transform, const Values& input, const Values& filter) {
    const Transform forward = bare(transform, rocfft_ext_operation_forward), of_filter = filter_transform(transform);
    Values spectrum = run_fftw(forward, input);
    const Values weights = reference(of_filter, filter);
    // The filter repeats along the axes that share it.
    Layout repeated = layout_of(of_filter, End::output);
    for (std::size_t axis = 0; axis < repeated.extents.size(); ++axis) {
        if (repeated.extents[axis] == 1) repeated.strides[axis] = 0;
    }
    auto next = spectrum.begin();
    box_in(repeated, layout_of(forward, End::output).extents).for_each([&](std::size_t offset) {
        *next++ *=
            transform.operation == rocfft_ext_operation_correlation ? std::conj(weights[offset]) : weights[offset];
    });
    return run_fftw(bare(transform, rocfft_ext_operation_inverse), spectrum);
}

long double factor_of(const Transform& transform) {
    long double points = 1;
    for (const rocfft_ext_axis& axis : transform.axes) {
        if (axis.kind == rocfft_ext_axis_dct1)
            points *= 2 * (axis.length - 1);
        else if (axis.kind == rocfft_ext_axis_dst1)
            points *= 2 * (axis.length + 1);
        else if (axis.kind != rocfft_ext_axis_batch)
            points *= axis.length * (axis.kind >= rocfft_ext_axis_dct1 ? 2 : 1);
    }
    if (transform.has_filter()) return transform.scale / points;
    const bool is_inverse = transform.operation == rocfft_ext_operation_inverse;
    const std::array divisors{1.0L, is_inverse ? points : 1, std::sqrt(points), is_inverse ? 1 : points};
    return transform.scale / divisors.at(transform.normalization);
}

}  // namespace

Values reference(const Transform& transform, const Values& input, const Values& filter) {
    const Transform whole = bare(transform, transform.operation);
    Values all = padded(input, layout_of(transform, End::input).extents, layout_of(whole, End::input));
    all = transform.has_filter() ? convolve(transform, all, filter) : run_fftw(whole, std::move(all));

    const Layout kept = box_in(layout_of(whole, End::output), layout_of(transform, End::output).extents);
    std::size_t first = 0;
    for (std::size_t axis = 0; axis < kept.strides.size(); ++axis)
        first += transform.axes[axis].out_begin * kept.strides[axis];
    const long double factor = factor_of(transform);
    Values result;
    result.reserve(kept.count());
    kept.for_each([&](std::size_t offset) { result.push_back(all[first + offset] * factor); });
    return result;
}

Values hermitian_input(const Transform& real_inverse, std::uint64_t seed) {
    Transform forward = bare(real_inverse, rocfft_ext_operation_forward);
    forward.precision = rocfft_precision_single;  // the same signal in every precision
    forward.normalization = rocfft_ext_normalization_ortho;
    HostArray reals(layout_of(forward, End::input));
    reals.fill_random(seed);
    return reference(forward, reals.read());
}

Filter random_filter(const Transform& convolution) {
    const Transform forward = filter_transform(convolution);
    HostArray taps(layout_of(forward, End::input)), spectrum(layout_of(forward, End::output));
    taps.fill_random(2);
    spectrum.write(reference(forward, taps.read()));
    return {taps.read(), std::move(spectrum.planes[0])};
}

}  // namespace client
