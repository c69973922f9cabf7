#include "api/describe.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <span>

#include "api/names.h"
#include "api/translate.h"

namespace splitfft {
namespace {

// The interface's view of the axes: dimensions, then one batch.
struct Shape {
    std::vector<Axis> dimensions;
    Axis batch;

    explicit Shape(const Problem& problem) : dimensions(problem.axes) {
        if (dimensions.size() == 1 || dimensions.back().kind != AxisKind::batch) return;
        batch = dimensions.back();
        dimensions.pop_back();
    }

    template <typename Field>
    std::string list(const char* separator, Field field) const {
        std::string text;
        for (const Axis& axis : dimensions)
            text += fmt::format("{}{}", text.empty() ? "" : separator, std::invoke(field, axis));
        return text;
    }
};

std::string kind_name(const Axis& axis) { return name_of(static_cast<rocfft_ext_axis_kind>(axis.kind)); }

std::string offsets_of(const Side& side, const char* separator) {
    if (side.format != Format::planar) return std::to_string(side.offsets[0]);
    return fmt::format("{}{}{}", side.offsets[0], separator, side.offsets[1]);
}

// Whether rocfft_plan_create could have made it.
bool is_plain(const Problem& problem, const Shape& shape) {
    const auto is_usual = [&](const Axis& axis) {
        const bool is_first = &axis == &problem.axes.front();
        return !axis.in_count && !axis.out_count &&
               (axis.kind == AxisKind::complex || (is_first && axis.kind == AxisKind::halved));
    };
    return !problem.has_filter() && shape.dimensions.size() <= 3 &&
           std::ranges::all_of(std::span(problem.axes).first(shape.dimensions.size()), is_usual);
}

std::string operation_name(const Problem& problem) {
    return name_of(static_cast<rocfft_ext_operation>(problem.operation));
}

}  // namespace

std::string parameter_lines(const Problem& problem) {
    const Shape shape(problem);
    std::string text;
    const auto add = [&](const char* key, const auto& value) { text += fmt::format("{}: {}\n", key, value); };
    const auto spaced = [](std::string name) {
        std::ranges::replace(name, '_', ' ');
        return name;
    };
    add("precision", name_of(static_cast<rocfft_precision>(problem.precision)));
    add("transform type",
        is_plain(problem, shape) ? spaced(name_of(transform_type_of(problem))) : operation_name(problem));
    add("result placement", problem.in_place ? "in-place" : "not in-place");
    add("input array type", spaced(name_of(array_type_of(problem, problem.in))));
    add("output array type", spaced(name_of(array_type_of(problem, problem.out))));
    add("dimensions", shape.dimensions.size());
    add("lengths", shape.list(", ", &Axis::length));
    if (!is_plain(problem, shape)) add("kinds", shape.list(", ", kind_name));
    add("batch size", shape.batch.length);
    add("input offset", offsets_of(problem.in, ", "));
    add("output offset", offsets_of(problem.out, ", "));
    add("input strides", shape.list(", ", &Axis::in_stride));
    add("output strides", shape.list(", ", &Axis::out_stride));
    add("input distance", shape.batch.in_stride);
    add("output distance", shape.batch.out_stride);
    if (problem.scale != 1) add("scale factor", problem.scale);
    return text;
}

std::string bench_command(const Problem& problem, const rocfft_plan_description_t& description) {
    Shape shape(problem);
    const bool has_extensions = !is_plain(problem, shape);
    std::ranges::reverse(shape.dimensions);  // the rider takes the slowest first
    std::string text = "rocfft-bench";
    const auto add = [&](const char* flag, const auto& value) { text += fmt::format(" {} {}", flag, value); };
    add("--length", shape.list(" ", &Axis::length));
    add("-b", shape.batch.length);
    if (!problem.in_place) text += " -o";
    add("-t", static_cast<int>(transform_type_of(problem)));
    add("--precision", name_of(static_cast<rocfft_precision>(problem.precision)));
    add("--itype", static_cast<int>(array_type_of(problem, problem.in)));
    add("--otype", static_cast<int>(array_type_of(problem, problem.out)));
    add("--istride", shape.list(" ", &Axis::in_stride));
    add("--ostride", shape.list(" ", &Axis::out_stride));
    add("--idist", shape.batch.in_stride);
    add("--odist", shape.batch.out_stride);
    add("--ioffset", offsets_of(problem.in, " "));
    add("--ooffset", offsets_of(problem.out, " "));
    // Any normalisation is part of the scale, but for a convolution's, which the rider's plan will add again.
    if (const double scale = problem.has_filter() ? description.scale : problem.scale; scale != 1)
        text += fmt::format(" --scalefactor={}", scale);
    if (problem.may_overwrite_input) text += " --overwrite-input";
    if (!has_extensions) return text;

    add("--kinds", shape.list(" ", kind_name));
    add("--icount", shape.list(" ", [&](const Axis& axis) { return input_count(problem, axis); }));
    add("--obegin", shape.list(" ", &Axis::out_begin));
    add("--ocount", shape.list(" ", [&](const Axis& axis) { return output_count(problem, axis); }));
    if (!problem.has_filter()) return text;
    text += " --" + operation_name(problem);
    add("--taps", shape.list(" ", [](const Axis& axis) { return axis.filter_stride != 0 ? axis.length : 1; }));
    if (shape.batch.filter_stride != 0) text += " --filter-each";
    return text;
}

}  // namespace splitfft
