#include "common/transform.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace client {
namespace {

bool is_real(const Transform& transform, End end) {
    const auto complex_at = end == End::input ? rocfft_ext_operation_inverse : rocfft_ext_operation_forward;
    return transform.is_trigonometric() || (transform.has(rocfft_ext_axis_real) && transform.operation != complex_at);
}

std::size_t extent(const Transform& transform, const rocfft_ext_axis& axis, End end) {
    const bool is_halved = axis.kind == rocfft_ext_axis_real && !is_real(transform, end);
    const std::size_t whole = is_halved ? axis.length / 2 + 1 : axis.length;
    if (end == End::input) return axis.in_count != 0 ? axis.in_count : whole;
    return axis.out_count != 0 ? axis.out_count : whole - axis.out_begin;
}

}  // namespace

double Transform::points() const {
    double product = 1;
    for (const rocfft_ext_axis& axis : axes) product *= axis.kind != rocfft_ext_axis_batch ? double(axis.length) : 1;
    return product;
}

bool Transform::has(rocfft_ext_axis_kind kind) const {
    return std::ranges::count(axes, kind, &rocfft_ext_axis::kind) > 0;
}

bool Transform::is_trigonometric() const {
    return std::ranges::any_of(axes, [](const rocfft_ext_axis& axis) { return axis.kind >= rocfft_ext_axis_dct1; });
}

Sizes Transform::list(std::size_t rocfft_ext_axis::* member) const {
    Sizes values;
    for (std::size_t axis = 0; axis < rank(); ++axis) values.push_back(axes[axis].*member);
    return values;
}

Transform make_transform(rocfft_transform_type type, const Sizes& lengths, std::size_t batch) {
    Transform transform;
    if (type == rocfft_transform_type_complex_inverse || type == rocfft_transform_type_real_inverse)
        transform.operation = rocfft_ext_operation_inverse;
    for (const std::size_t length : lengths) {
        const bool is_halved = type >= rocfft_transform_type_real_forward && transform.axes.empty();
        transform.axes.push_back({is_halved ? rocfft_ext_axis_real : rocfft_ext_axis_complex, length});
    }
    transform.axes.push_back({rocfft_ext_axis_batch, batch});
    return transform;
}

bool is_plain(const Transform& transform) {
    const auto is_usual = [&](const rocfft_ext_axis& axis) {
        const bool may_be_real = &axis == &transform.axes.front();
        return axis.in_count == 0 && axis.out_begin == 0 && axis.out_count == 0 &&
               (axis.kind == rocfft_ext_axis_complex || (may_be_real && axis.kind == rocfft_ext_axis_real));
    };
    return !transform.has_filter() && transform.rank() <= 3 &&
           std::all_of(transform.axes.begin(), transform.axes.end() - 1, is_usual);
}

rocfft_transform_type transform_type(const Transform& transform) {
    const bool is_inverse = transform.operation == rocfft_ext_operation_inverse;
    if (is_real(transform, End::input) || is_real(transform, End::output))
        return is_inverse ? rocfft_transform_type_real_inverse : rocfft_transform_type_real_forward;
    return is_inverse ? rocfft_transform_type_complex_inverse : rocfft_transform_type_complex_forward;
}

rocfft_array_type array_type(const Transform& transform, End end) {
    const bool planar = transform.placing(end).planar;
    if (is_real(transform, end) && !planar) return rocfft_array_type_real;
    if (transform.has(rocfft_ext_axis_real))
        return planar ? rocfft_array_type_hermitian_planar : rocfft_array_type_hermitian_interleaved;
    return planar ? rocfft_array_type_complex_planar : rocfft_array_type_complex_interleaved;
}

std::size_t Layout::scalar_bytes() const {
    return precision == rocfft_precision_double ? 8 : precision == rocfft_precision_single ? 4 : 2;
}

std::size_t Layout::count() const {
    return std::reduce(extents.begin(), extents.end(), std::size_t{1}, std::multiplies{});
}

std::size_t Layout::buffer_bytes() const {
    if (std::ranges::count(extents, 0) > 0) return 0;
    std::size_t last = std::max(placing.offsets[0], placing.offsets[planes() - 1]);
    for (std::size_t axis = 0; axis < extents.size(); ++axis) last += (extents[axis] - 1) * strides[axis];
    return (last + 1) * element_bytes();
}

Layout layout_of(const Transform& transform, End end) {
    const End other = end == End::input ? End::output : End::input;
    Layout layout{transform.precision, is_real(transform, end), transform.placing(end)};
    std::size_t packed = 1;
    for (const rocfft_ext_axis& axis : transform.axes) {
        // In place, a row of real data has room for its spectrum.
        const bool is_padded = transform.in_place && layout.extents.empty() && axis.kind == rocfft_ext_axis_real &&
                               !is_real(transform, other);
        const std::size_t given = axis.*stride_member(end);
        layout.extents.push_back(extent(transform, axis, end));
        layout.strides.push_back(given != 0 ? given : packed);
        const std::size_t room = std::max(layout.extents.back(), is_padded ? 2 * extent(transform, axis, other) : 0);
        packed = std::max(packed, room * layout.strides.back());
    }
    return layout;
}

Transform with_explicit_strides(Transform transform) {
    for (const End end : {End::input, End::output}) {
        const Sizes strides = layout_of(transform, end).strides;
        for (std::size_t axis = 0; axis < strides.size(); ++axis)
            transform.axes[axis].*stride_member(end) = strides[axis];
    }
    return transform;
}

Transform without_default_strides(Transform transform) {
    for (const End end : {End::input, End::output}) {
        const Sizes strides = layout_of(transform, end).strides;
        for (rocfft_ext_axis& axis : transform.axes) {
            const std::size_t given = std::exchange(axis.*stride_member(end), 0);
            if (layout_of(transform, end).strides != strides) axis.*stride_member(end) = given;
        }
    }
    return transform;
}

bool is_packed(const Transform& transform, End end) {
    return std::ranges::none_of(without_default_strides(transform).axes, stride_member(end));
}

Transform bare(const Transform& transform, rocfft_ext_operation operation) {
    Transform alone{.operation = operation, .precision = transform.precision};
    for (const rocfft_ext_axis& axis : transform.axes) alone.axes.push_back({axis.kind, axis.length});
    return alone;
}

Transform filter_transform(const Transform& convolution) {
    Transform filter;
    if (convolution.precision == rocfft_precision_double) filter.precision = rocfft_precision_double;
    for (const rocfft_ext_axis& axis : convolution.axes) {
        const bool is_shared = axis.kind == rocfft_ext_axis_batch && axis.filter_count <= 1;
        filter.axes.push_back(
            {.kind = axis.kind, .length = is_shared ? 1 : axis.length, .in_count = axis.filter_count});
    }
    return filter;
}

double nominal_flops(const Transform& transform) {
    double all = 1;
    for (const rocfft_ext_axis& axis : transform.axes) all *= static_cast<double>(axis.length);
    const double factor = transform_type(transform) >= rocfft_transform_type_real_forward ? 2.5 : 5;
    return factor * all * std::log2(transform.points()) * (transform.has_filter() ? 2 : 1);
}

}  // namespace client
