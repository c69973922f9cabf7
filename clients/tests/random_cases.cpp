#include "random_cases.h"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace client;

namespace tests {

// Half are smooth; the others mostly have a large prime factor.
std::size_t RandomCases::length(std::size_t limit) {
    if (one_in(2)) return 1 + below(limit);
    constexpr std::array<std::size_t, 9> factors{2, 2, 2, 3, 3, 5, 7, 11, 13};
    std::size_t product = 1;
    for (std::size_t next = 1; next <= limit; next *= factors.at(below(factors.size()))) product = next;
    return product;
}

Transform RandomCases::start(std::size_t rank) {
    const double points = static_cast<double>(most_points_ >> 3 * below(4));
    Sizes lengths(rank);
    for (std::size_t& each : lengths)
        each = length(1 + static_cast<std::size_t>(std::pow(points, 1.0 / static_cast<double>(rank))));
    Transform transform = make_transform(static_cast<rocfft_transform_type>(below(2)), lengths, 1 + below(5));
    transform.precision = one_in(8) ? rocfft_precision_half : static_cast<rocfft_precision>(below(2));
    transform.in_place = one_in(2);
    transform.overwrite_input = !transform.in_place && one_in(6);
    if (one_in(5)) transform.scale = 0.1239;
    return transform;
}

Transform RandomCases::fourier(std::size_t rank) {
    Transform transform = start(rank);
    for (std::size_t axis = 0; axis < rank; ++axis) {
        if (one_in(3)) transform.axes[axis].kind = rocfft_ext_axis_batch;
    }
    transform.axes[below(rank)].kind = one_in(2) ? rocfft_ext_axis_real : rocfft_ext_axis_complex;
    return transform;
}

void RandomCases::add_windows(Transform& transform) {
    const Sizes inputs = layout_of(transform, End::input).extents, outputs = layout_of(transform, End::output).extents;
    for (std::size_t index = 0; index < transform.rank(); ++index) {
        rocfft_ext_axis& axis = transform.axes[index];
        if (axis.kind == rocfft_ext_axis_batch) continue;
        if (one_in(2)) axis.in_count = 1 + below(inputs[index]);
        if (one_in(3)) axis.out_begin = below(outputs[index]);
        if (one_in(2)) axis.out_count = 1 + below(outputs[index] - axis.out_begin);
    }
}

void RandomCases::scatter(Transform& transform, End end) {
    const Layout layout = layout_of(transform, end);
    Sizes order(layout.extents.size());
    std::iota(order.begin(), order.end(), 0);
    if (one_in(3)) std::ranges::shuffle(order, random_);
    std::size_t stride = one_in(2) ? 1 : 1 + below(3);
    for (const std::size_t axis : order) {
        transform.axes[axis].*stride_member(end) = stride;
        stride = stride * layout.extents[axis] + (one_in(2) ? 0 : below(4));
    }
    Placing& placing = transform.placing(end);
    const bool may_be_planar = !layout.real && !(transform.in_place && transform.has(rocfft_ext_axis_real));
    placing.planar = transform.in_place && end == End::output ? transform.in.planar : may_be_planar && one_in(4);
    if (one_in(3)) placing.offsets.fill(below(9));
    if (placing.planar && one_in(2)) placing.offsets[1] = below(9);
}

Transform RandomCases::finish(Transform transform) {
    if (one_in(3)) return transform;
    scatter(transform, End::input);
    scatter(transform, End::output);
    // In place, most programs give both sides one layout.
    const Layout in = layout_of(transform, End::input), out = layout_of(transform, End::output);
    if (transform.in_place && in.extents == out.extents && in.real == out.real && !one_in(4)) {
        for (rocfft_ext_axis& axis : transform.axes) axis.out_stride = axis.in_stride;
        transform.out = transform.in;
    }
    // Inputs may overlap, as sliding windows do.
    if (!transform.in_place && one_in(5)) transform.axes[below(transform.axes.size())].in_stride = 1 + below(3);
    return transform;
}

Transform RandomCases::plain() {
    Transform transform = start(1 + below(3));
    if (one_in(2)) transform.axes[0].kind = rocfft_ext_axis_real;
    return finish(transform);
}

Transform RandomCases::any_axes() {
    Transform transform = fourier(1 + below(8));
    transform.normalization = static_cast<rocfft_ext_normalization>(below(4));
    return finish(transform);
}

Transform RandomCases::trigonometric() {
    Transform transform = start(1 + below(3));
    const std::size_t surely = below(transform.rank());
    for (std::size_t index = 0; index < transform.rank(); ++index) {
        rocfft_ext_axis& axis = transform.axes[index];
        const auto kind = static_cast<rocfft_ext_axis_kind>(rocfft_ext_axis_dct1 + below(8));
        axis.kind = index != surely && one_in(4) ? rocfft_ext_axis_batch : kind;
        if (axis.kind == rocfft_ext_axis_dct1) ++axis.length;
    }
    transform.normalization = static_cast<rocfft_ext_normalization>(below(4));
    if (one_in(4)) add_windows(transform);
    return finish(transform);
}

Transform RandomCases::padded_and_cropped() {
    Transform transform = fourier(1 + below(3));
    add_windows(transform);
    return finish(transform);
}

Transform RandomCases::convolution() {
    Transform transform = fourier(1 + below(3));
    transform.operation = one_in(2) ? rocfft_ext_operation_convolution : rocfft_ext_operation_correlation;
    for (rocfft_ext_axis& axis : transform.axes) {
        if (one_in(2)) axis.filter_count = axis.kind == rocfft_ext_axis_batch ? axis.length : 1 + below(axis.length);
    }
    // Padding or cropping but not both, since a window that holds only zeros has no relative error.
    Transform windowed = transform;
    add_windows(windowed);
    const bool pads = one_in(2);
    for (std::size_t axis = 0; axis < transform.rank(); ++axis) {
        if (pads) transform.axes[axis].in_count = windowed.axes[axis].in_count;
        if (!pads) transform.axes[axis].out_begin = windowed.axes[axis].out_begin;
        if (!pads) transform.axes[axis].out_count = windowed.axes[axis].out_count;
    }
    return finish(transform);
}

}  // namespace tests
