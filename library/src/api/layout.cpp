#include "api/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "support/error.h"

namespace splitfft {
namespace {

const char* end_name(End end) { return end == source ? "input" : "output"; }
Index stride_at(const Axis& axis, End end) { return end == source ? axis.in_stride : axis.out_stride; }

Index count_at(const Problem& problem, const Axis& axis, End end) {
    return end == source ? input_count(problem, axis) : output_count(problem, axis);
}

// The stride of a batch axis is a distance.
rocfft_status status_for(const Axis& axis) {
    return axis.kind == AxisKind::batch ? rocfft_status_invalid_distance : rocfft_status_invalid_strides;
}

Error too_far(End end, rocfft_status status) {
    return Error(fmt::format("The {} reaches more than 2^56 elements past the start of its buffer.", end_name(end)),
                 status);
}

void check_span(const Problem& problem, End end) {
    Index span = 0;
    for (const Axis& axis : problem.axes) {
        span += (count_at(problem, axis, end) - 1) * stride_at(axis, end);
        if (span > max_span) throw too_far(end, status_for(axis));
    }
    const Side& side = end == source ? problem.in : problem.out;
    if (span + std::ranges::max(side.offsets) > max_span) throw too_far(end, rocfft_status_invalid_offset);
}

struct Run {
    Index count, stride;
    rocfft_status status;
};

// Whether i * a.stride == j * b.stride has a solution in range other than 0, 0.
bool collide(const Run& a, const Run& b) {
    const Index common = std::gcd(a.stride, b.stride);
    return b.stride / common < a.count && a.stride / common < b.count;
}

// The general question is a knapsack problem. This finds every overlap within one or two axes, and of the others those
// that put more elements in a range than it has addresses.
void check_overlap(const Problem& problem) {
    std::vector<Run> runs;
    for (const Axis& axis : problem.axes) {
        const Index count = output_count(problem, axis);
        if (count > 1) runs.push_back({count, axis.out_stride, status_for(axis)});
    }
    std::ranges::stable_sort(runs, {}, &Run::stride);
    Index elements = 1, addresses = 1;
    for (auto run = runs.begin(); run != runs.end(); ++run) {
        elements *= run->count;
        addresses += (run->count - 1) * run->stride;
        const auto other = std::find_if(runs.begin(), run, [&](const Run& inner) { return collide(inner, *run); });
        if (other == run && elements <= addresses) continue;
        throw Error(fmt::format("Output elements overlap: the axis of {} elements at stride {} puts two results at one "
                                "address.",
                                run->count, run->stride),
                    std::max(other->status, run->status));
    }
}

}  // namespace

Index packed_extent(const Problem& problem, End end, std::size_t axis) {
    const Axis& own = problem.axes[axis];
    const Index count = count_at(problem, own, end);
    const bool is_real = (end == source ? problem.in : problem.out).format == Format::real;
    if (!problem.in_place || axis != 0 || !is_real || problem.in.format == problem.out.format) return count;
    if (own.kind != AxisKind::halved) return count;
    return std::max(count, 2 * count_at(problem, own, end == source ? destination : source));
}

std::size_t packed_stride(const Problem& problem, End end, std::size_t axis) {
    std::size_t stride = 1;
    for (std::size_t before = 0; before < axis; ++before) {
        std::size_t reach = 0;
        if (__builtin_mul_overflow(packed_extent(problem, end, before), stride_at(problem.axes[before], end), &reach))
            return std::numeric_limits<std::size_t>::max();
        stride = std::max(stride, reach);
    }
    return stride;
}

void set_stride(Problem& problem, End end, std::size_t axis, std::size_t stride) {
    Axis& own = problem.axes[axis];
    if (stride > static_cast<std::size_t>(max_span / std::max<Index>(own.length - 1, 1))) {
        if (own.length > 1) throw too_far(end, status_for(own));
        stride = 0;
    }
    (end == source ? own.in_stride : own.out_stride) = static_cast<Index>(stride);
}

void check_layout(const Problem& problem) {
    check_span(problem, source);
    check_span(problem, destination);
    check_overlap(problem);
}

}  // namespace splitfft
