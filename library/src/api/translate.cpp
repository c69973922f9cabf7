#include "api/translate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "api/guard.h"
#include "api/layout.h"
#include "api/names.h"

namespace splitfft {
namespace {

// The interface's enumerators convert by number.
static_assert(int{rocfft_precision_half} == static_cast<int>(Precision::f16));
static_assert(int{rocfft_ext_axis_dst4} == static_cast<int>(AxisKind::dst4));
static_assert(int{rocfft_ext_operation_correlation} == static_cast<int>(Operation::correlation));
static_assert(ROCFFT_EXT_MAX_AXES == max_axes);

Error bad_value(const std::string& sentence) { return Error(sentence, rocfft_status_invalid_arg_value); }
Error bad_dimensions(const std::string& sentence) { return Error(sentence, rocfft_status_invalid_dimensions); }

bool is_trigonometric(const Axis& axis) { return is_real_to_real(axis.kind); }

std::ptrdiff_t count_of(const Problem& problem, AxisKind kind) {
    return std::ranges::count(problem.axes, kind, &Axis::kind);
}

Problem start_problem(rocfft_result_placement placement, rocfft_precision precision,
                      const rocfft_plan_description_t& description) {
    Problem problem;
    problem.precision = static_cast<Precision>(known(precision, rocfft_precision_half, "precision"));
    problem.in_place = known(placement, rocfft_placement_notinplace, "placement") == rocfft_placement_inplace;
    problem.may_overwrite_input = description.may_overwrite_input && !problem.in_place;
    return problem;
}

void add_axis(Problem& problem, AxisKind kind, std::size_t length) {
    if (length == 0) throw bad_dimensions(fmt::format("Axis {} has length 0.", problem.axes.size()));
    Index room = max_points;
    for (const Axis& axis : problem.axes) room /= axis.length;
    if (length > static_cast<std::size_t>(room))
        throw bad_dimensions("The product of the lengths and the batch is more than the limit of 2^40.");
    problem.axes.push_back({.length = static_cast<Index>(length), .kind = kind});
}

void check_kinds(const Problem& problem) {
    const auto halved = count_of(problem, AxisKind::halved);
    const bool has_fourier = halved + count_of(problem, AxisKind::complex) > 0;
    if (halved > 1) throw bad_value("Only one axis can be the real one; the other axes of real data are complex.");
    if (has_fourier && std::ranges::any_of(problem.axes, is_trigonometric))
        throw bad_value("DCT and DST axes cannot share a plan with complex or real axes.");
    if (!has_fourier && problem.has_filter()) throw bad_value("A convolution needs a complex or a real axis.");
    for (const Axis& axis : problem.axes) {
        if (axis.kind == AxisKind::dct1 && axis.length < 2) throw bad_dimensions("A DCT-I needs at least 2 points.");
    }
}

// The factor by which a forward transform and its inverse together multiply.
long double round_trip_gain(const Problem& problem) {
    long double gain = 1;
    for (const Axis& axis : problem.axes) {
        const Index ends = axis.kind == AxisKind::dct1 ? -1 : axis.kind == AxisKind::dst1 ? 1 : 0;
        if (axis.kind != AxisKind::batch) gain *= is_trigonometric(axis) ? 2 * (axis.length + ends) : axis.length;
    }
    return gain;
}

void set_scale(Problem& problem, const rocfft_plan_description_t& description) {
    const auto divided =
        problem.operation == Operation::forward ? rocfft_ext_normalization_forward : rocfft_ext_normalization_backward;
    long double divisor = 1;
    if (problem.has_filter() || description.normalization == divided)
        divisor = round_trip_gain(problem);
    else if (description.normalization == rocfft_ext_normalization_ortho)
        divisor = std::sqrt(round_trip_gain(problem));
    problem.scale = static_cast<double>(description.scale / divisor);
}

// The inverse of a DCT, a DST or a copy is a forward one.
void restate_inverse(Problem& problem) {
    if (problem.operation != Operation::inverse) return;
    if (count_of(problem, AxisKind::complex) + count_of(problem, AxisKind::halved) > 0) return;
    problem.operation = Operation::forward;
    for (Axis& axis : problem.axes) {
        const int number = static_cast<int>(axis.kind);
        if (axis.kind == AxisKind::dct2 || axis.kind == AxisKind::dst2)
            axis.kind = static_cast<AxisKind>(number + 1);
        else if (axis.kind == AxisKind::dct3 || axis.kind == AxisKind::dst3)
            axis.kind = static_cast<AxisKind>(number - 1);
    }
}

Side side_from(const Problem& problem, const GivenLayout& given, bool is_real, const char* name) {
    Side side{is_real ? Format::real : is_planar(given.type) ? Format::planar : Format::interleaved};
    if (given.type != rocfft_array_type_unset && given.type != array_type_of(problem, side)) {
        throw Error(fmt::format("The {} array type is {}, but this transform needs one like {}.", name,
                                name_of(given.type), name_of(array_type_of(problem, side))),
                    rocfft_status_invalid_array_type);
    }
    // Whatever is past the limit stays past it, for check_layout.
    const auto offset = [&](int plane) {
        return static_cast<Index>(std::min<std::size_t>(given.offsets[plane], max_span + 1));
    };
    side.offsets = {offset(0), offset(side.format == Format::planar ? 1 : 0)};
    return side;
}

void set_sides(Problem& problem, const rocfft_plan_description_t& description) {
    const bool is_halved = count_of(problem, AxisKind::halved) > 0;
    const bool is_copy = count_of(problem, AxisKind::batch) == std::ssize(problem.axes);
    const bool both_real = std::ranges::any_of(problem.axes, is_trigonometric) ||
                           (is_copy && description.in.type == rocfft_array_type_real);
    problem.in = side_from(problem, description.in, both_real || (is_halved && problem.operation != Operation::inverse),
                           "input");
    problem.out = side_from(problem, description.out,
                            both_real || (is_halved && problem.operation != Operation::forward), "output");
    if (problem.in_place && (problem.in.format == Format::planar) != (problem.out.format == Format::planar)) {
        throw Error("In place, one side cannot be planar unless both are.", rocfft_status_invalid_array_type);
    }
}

void set_plain_strides(Problem& problem, End end, const GivenLayout& given) {
    const std::size_t rank = problem.axes.size() - 1;
    if (!given.strides.empty() && given.strides.size() != rank) {
        throw Error(fmt::format("The description has {} {} strides for a transform of {} dimensions.",
                                given.strides.size(), end == source ? "input" : "output", rank),
                    rocfft_status_invalid_strides);
    }
    // Programs written for ROCm 5 ask for the default with a first stride of 0.
    const bool is_packed = given.strides.empty() || (given.strides[0] == 0 && problem.axes[0].length > 1) ||
                           std::ranges::max(given.strides) == 0;
    for (std::size_t axis = 0; axis < rank; ++axis)
        set_stride(problem, end, axis, is_packed ? packed_stride(problem, end, axis) : given.strides[axis]);
    // The interface's default follows the last dimension, even if another reaches further.
    const Axis& last = problem.axes[rank - 1];
    const Index reach = packed_extent(problem, end, rank - 1) * (end == source ? last.in_stride : last.out_stride);
    set_stride(problem, end, rank, given.distance != 0 ? given.distance : reach);
}

void set_window(Problem& problem, std::size_t index, const rocfft_ext_axis& given) {
    Axis& axis = problem.axes[index];
    const auto inputs = static_cast<std::size_t>(input_count(problem, axis));
    const auto outputs = static_cast<std::size_t>(output_count(problem, axis));
    if (given.in_count > inputs)
        throw bad_dimensions(
            fmt::format("Axis {} takes {} inputs, but in_count is {}.", index, inputs, given.in_count));
    if (given.out_begin >= outputs || given.out_count > outputs - given.out_begin) {
        throw bad_dimensions(fmt::format("Axis {} has {} results, but out_begin is {} and out_count is {}.", index,
                                         outputs, given.out_begin, given.out_count));
    }
    const std::size_t kept = given.out_count != 0 ? given.out_count : outputs - given.out_begin;
    if (given.in_count != 0 && given.in_count != inputs) axis.in_count = given.in_count;
    if (kept != outputs) axis.out_count = kept;
    axis.out_begin = static_cast<Index>(given.out_begin);
    if (axis.kind == AxisKind::batch && (axis.in_count || axis.out_count))
        throw bad_dimensions(fmt::format("Axis {} is a batch axis, which cannot be padded or cropped.", index));
}

// Also tells the convolution where the spectrum's values lie.
Problem filter_problem(Problem& convolution, std::span<const rocfft_ext_axis> axes) {
    std::vector<rocfft_ext_axis> filter_axes;
    for (const rocfft_ext_axis& axis : axes) {
        const bool is_batch = axis.kind == rocfft_ext_axis_batch;
        if (axis.filter_count > axis.length || (is_batch && axis.filter_count > 1 && axis.filter_count < axis.length)) {
            throw bad_dimensions(fmt::format("Axis {} has length {}, which does not suit a filter_count of {}.",
                                             filter_axes.size(), axis.length, axis.filter_count));
        }
        const bool is_shared = is_batch && axis.filter_count <= 1;
        filter_axes.push_back(
            {.kind = axis.kind, .length = is_shared ? 1 : axis.length, .in_count = axis.filter_count});
    }
    const auto precision = static_cast<rocfft_precision>(arithmetic_of(convolution.precision));
    Problem filter =
        general_problem(rocfft_placement_notinplace, rocfft_ext_operation_forward, precision, filter_axes, {})
            .transform;
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        convolution.axes[axis].filter_stride = filter.axes[axis].length > 1 ? filter.axes[axis].out_stride : 0;
    return filter;
}

}  // namespace

Problem plain_problem(rocfft_result_placement placement, rocfft_transform_type type, rocfft_precision precision,
                      std::span<const std::size_t> lengths, std::size_t batch,
                      const rocfft_plan_description_t& description) {
    Problem problem = start_problem(placement, precision, description);
    const bool is_real =
        known(type, rocfft_transform_type_real_inverse, "transform type") >= rocfft_transform_type_real_forward;
    if (type == rocfft_transform_type_complex_inverse || type == rocfft_transform_type_real_inverse)
        problem.operation = Operation::inverse;
    for (const std::size_t length : lengths)
        add_axis(problem, is_real && problem.axes.empty() ? AxisKind::halved : AxisKind::complex, length);
    if (batch == 0) throw bad_value("The number of transforms is 0.");
    add_axis(problem, AxisKind::batch, batch);
    set_scale(problem, description);
    set_sides(problem, description);
    set_plain_strides(problem, source, description.in);
    set_plain_strides(problem, destination, description.out);
    check_layout(problem);
    return problem;
}

GeneralProblem general_problem(rocfft_result_placement placement, rocfft_ext_operation operation,
                               rocfft_precision precision, std::span<const rocfft_ext_axis> axes,
                               const rocfft_plan_description_t& description) {
    for (const GivenLayout* given : {&description.in, &description.out}) {
        if (!given->strides.empty() || given->distance != 0)
            throw Error(
                "A general plan takes its strides from its axes, but the description has strides or a distance.",
                rocfft_status_invalid_strides);
    }
    Problem problem = start_problem(placement, precision, description);
    problem.operation = static_cast<Operation>(known(operation, rocfft_ext_operation_correlation, "operation"));
    for (const rocfft_ext_axis& axis : axes)
        add_axis(problem, static_cast<AxisKind>(known(axis.kind, rocfft_ext_axis_dst4, "axis kind")), axis.length);
    check_kinds(problem);
    set_scale(problem, description);
    restate_inverse(problem);
    set_sides(problem, description);
    for (std::size_t index = 0; index < axes.size(); ++index) {
        set_window(problem, index, axes[index]);
        for (const auto& [end, stride] :
             {std::pair{source, axes[index].in_stride}, {destination, axes[index].out_stride}})
            set_stride(problem, end, index, stride != 0 ? stride : packed_stride(problem, end, index));
    }
    check_layout(problem);
    GeneralProblem result{problem};
    if (problem.has_filter()) result.filter = filter_problem(result.transform, axes);
    return result;
}

rocfft_transform_type transform_type_of(const Problem& problem) {
    const bool is_inverse = problem.operation == Operation::inverse;
    if (problem.in.format == Format::real || problem.out.format == Format::real)
        return is_inverse ? rocfft_transform_type_real_inverse : rocfft_transform_type_real_forward;
    return is_inverse ? rocfft_transform_type_complex_inverse : rocfft_transform_type_complex_forward;
}

rocfft_array_type array_type_of(const Problem& problem, const Side& side) {
    if (side.format == Format::real) return rocfft_array_type_real;
    const bool planar = side.format == Format::planar;
    if (count_of(problem, AxisKind::halved) > 0)
        return planar ? rocfft_array_type_hermitian_planar : rocfft_array_type_hermitian_interleaved;
    return planar ? rocfft_array_type_complex_planar : rocfft_array_type_complex_interleaved;
}

}  // namespace splitfft
