// From a problem to the task that the rules start on, and from their solution to a plan.
#include "plan/plan.h"

#include <algorithm>

#include "plan/gpu/schedule.h"
#include "plan/handover.h"
#include "support/error.h"

namespace splitfft {
namespace {

Port edge_port(const Problem& problem, const Side& side, Buffer buffer) {
    const Index second = side.format == Format::planar ? side.offsets[1] : side.offsets[0];
    return {.buffer = problem.in_place ? Buffer::output : buffer,
            .precision = problem.precision,
            .format = side.format,
            .offsets = {side.offsets[0], second},
            .is_edge = true};
}

// Whether each stride passes all that the smaller ones reach, so that no two pieces of size `span` can overlap.
bool are_nested(std::vector<std::pair<Index, Index>> strides_and_counts, Index span) {
    std::ranges::sort(strides_and_counts);
    for (const auto& [stride, count] : strides_and_counts) {
        if (count > 1 && stride < span) return false;
        span += stride * (count - 1);
    }
    return true;
}

// An input whose elements may overlap, as sliding windows do, has no room for as many results.
bool input_can_be_scratch(const Problem& problem) {
    std::vector<std::pair<Index, Index>> strides_and_counts;
    for (const Axis& axis : problem.axes) strides_and_counts.emplace_back(axis.in_stride, input_count(problem, axis));
    return problem.may_overwrite_input && are_nested(std::move(strides_and_counts), 1);
}

Task first_task(const Problem& problem) {
    Task task;
    task.operation = problem.operation;
    task.arithmetic = arithmetic_of(problem.precision);
    task.ports = {edge_port(problem, problem.in, Buffer::input), edge_port(problem, problem.out, Buffer::output)};
    task.may_overwrite_source = problem.in_place || input_can_be_scratch(problem);
    // An inverse is the conjugate of the forward transform of the conjugate.
    task.ports[source].conjugate = problem.operation == Operation::inverse && problem.in.format != Format::real;
    task.ports[destination].conjugate = problem.operation != Operation::forward && problem.out.format != Format::real;
    task.ports[destination].scale = problem.scale;
    for (const Axis& given : problem.axes) {
        TaskAxis axis{
            .length = given.length,
            .kind = given.kind == AxisKind::complex && given.length == 1 ? AxisKind::batch : given.kind,
            .windows = {Window{0, input_count(problem, given)}, {given.out_begin, output_count(problem, given)}}};
        // Callers pass anything as the stride of an axis of length 1.
        axis.forms[in_offset] = given.length == 1 ? 1 : given.in_stride;
        axis.forms[out_offset] = given.length == 1 ? 1 : given.out_stride;
        axis.forms[filter_offset] = given.length == 1 ? 0 : given.filter_stride;
        task.axes.push_back(axis);
    }
    merge_batch_axes(task);
    return task;
}

// The rules take it that in place, both sides give each line the same memory, apart from every other line's.
bool lines_coincide(const Task& task) {
    const auto& [in, out] = task.ports;
    const Index in_bytes = element_bytes(in), out_bytes = element_bytes(out);
    if ((in.format == Format::planar) != (out.format == Format::planar)) return false;
    for (const int plane : {0, 1})
        if (in.offsets[plane] * in_bytes != out.offsets[plane] * out_bytes) return false;

    std::vector<std::pair<Index, Index>> strides_and_counts;
    Index line_bytes = std::max(in_bytes, out_bytes);
    bool same_shape = in_bytes == out_bytes;
    for (const TaskAxis& axis : task.axes) {
        const Index in_count = axis.windows[source].count, out_count = axis.windows[destination].count;
        same_shape &= in_count == out_count;
        if (axis.kind == AxisKind::halved && axis.forms[in_offset] == 1 && axis.forms[out_offset] == 1)
            line_bytes = std::max(in_count * in_bytes, out_count * out_bytes);
        else if (axis.forms[in_offset] * in_bytes == axis.forms[out_offset] * out_bytes)
            strides_and_counts.emplace_back(axis.forms[in_offset] * in_bytes, std::max(in_count, out_count));
        else
            return false;
    }
    return same_shape || are_nested(std::move(strides_and_counts), line_bytes);
}

std::optional<Solution> solve(const Task& task, const Search& search) {
    if (!sides_share_memory(task) || lines_coincide(task)) return search.solve(task, search.bound());
    Handover parts = begin_handover(task);
    for (const int axis : transform_axes(task)) give_to_second(parts, axis);
    parts.first.operation = Operation::forward;
    meet_in_temporary(parts);
    std::optional<Solution> copy = search.solve(parts.first, search.bound());
    const std::optional<Solution> rest = search.solve(parts.second, search.bound());
    if (!copy || !rest) return std::nullopt;
    copy->append(*rest);
    return copy;
}

}  // namespace

Plan make_plan(const Problem& problem, const Target& target, const Preferences& preferences) {
    std::optional<Solution> solution = solve(first_task(problem), Search(target, preferences));
    if (!solution) throw Error("This transform is too large for " + target.name + ".", rocfft_status_invalid_arg_value);
    Plan plan{std::move(solution->sweeps), solution->temporaries_end, solution->temporaries_end};
    if (target.backend == Backend::cpu) return plan;
    for (Sweep& sweep : plan.sweeps) {
        plan.work_bytes = std::max(plan.work_bytes, plan.chunk_start + sweep.chunk_bytes);
        for (Pass& pass : sweep.passes)
            pass.launch = std::make_shared<GpuLaunch>(schedule(pass.work, target, preferences));
    }
    return plan;
}

}  // namespace splitfft
