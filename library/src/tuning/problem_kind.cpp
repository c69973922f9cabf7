#include <fmt/core.h>

#include <algorithm>

#include "tuning/tuning.h"

namespace splitfft {
namespace {

template <class Enum>
const char* name_of(Enum value, std::initializer_list<const char*> names) {
    return std::data(names)[static_cast<int>(value)];
}

// The axes in the order in which they lie in memory. Batch axes matter only where they lie inside another axis.
std::string side_kind(const Problem& problem, const Side& side, Index Axis::* stride) {
    std::vector<Axis> axes = problem.axes;
    std::erase_if(axes, [](const Axis& axis) { return axis.length == 1; });
    std::ranges::stable_sort(axes, {}, stride);
    while (!axes.empty() && axes.back().kind == AxisKind::batch) axes.pop_back();

    std::string text = name_of(side.format, {"interleaved", "planar", "real"});
    if (!axes.empty() && axes[0].*stride > 1) text += " strided";
    for (const Axis& axis : axes) {
        text += name_of(
            axis.kind,
            {" batch", " ", " real:", " dct1:", " dct2:", " dct3:", " dct4:", " dst1:", " dst2:", " dst3:", " dst4:"});
        if (axis.kind == AxisKind::batch) continue;
        text += std::to_string(axis.length);
        if (const auto count = stride == &Axis::in_stride ? axis.in_count : axis.out_count)
            text += fmt::format("({})", *count);
    }
    return text;
}

}  // namespace

std::string problem_kind(const Problem& problem) {
    return fmt::format(
        "{} {} {}: {} -> {}", name_of(problem.operation, {"forward", "inverse", "convolution", "correlation"}),
        name_of(problem.precision, {"f32", "f64", "f16"}), problem.in_place ? "ip" : "op",
        side_kind(problem, problem.in, &Axis::in_stride), side_kind(problem, problem.out, &Axis::out_stride));
}

}  // namespace splitfft
