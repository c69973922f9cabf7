#include "plan/task.h"

#include <algorithm>
#include <utility>

#include "plan/numbers.h"

namespace splitfft {
namespace {

// Keeps the indices whose elements lie in the window, and counts elements from its start.
Segment clipped(Segment segment, Window window) {
    if (segment.begin >= segment.end) return {};
    segment.origin -= window.begin;
    const Index step = std::abs(segment.step);
    // Measured so that it grows with the index, an element is wanted from 0 up to the window's count.
    const Index start = segment.step > 0 ? segment.origin : window.count - 1 - segment.origin;
    const auto first_reaching = [&](Index bound) { return divide_up(std::max<Index>(bound - start, 0), step); };
    segment.begin = std::max(segment.begin, first_reaching(0));
    segment.end = std::min(segment.end, first_reaching(window.count));
    return segment.begin < segment.end ? segment : Segment{};
}

bool continues(const TaskAxis& inner, const TaskAxis& outer) {
    if (inner.kind != AxisKind::batch || outer.kind != AxisKind::batch) return false;
    return std::ranges::equal(inner.forms, outer.forms, [&](Index step, Index next) {
        return next % inner.length == 0 && next / inner.length == step;
    });
}

}  // namespace

bool is_convolution(const Task& task) {
    return task.operation == Operation::convolution || task.operation == Operation::correlation;
}

bool holds_reals(const Task& task, End end) {
    const bool spectrum = task.operation == (end == source ? Operation::inverse : Operation::forward);
    return std::ranges::any_of(task.axes, [&](const TaskAxis& axis) {
        return is_real_to_real(axis.kind) || (axis.kind == AxisKind::halved && !spectrum);
    });
}

Index whole_count(const Task& task, const TaskAxis& axis, End end) {
    return axis.kind == AxisKind::halved && !holds_reals(task, end) ? axis.length / 2 + 1 : axis.length;
}

TaskAxis whole_axis(Index length, AxisKind kind) {
    return {.length = length, .kind = kind, .windows = {Window{0, length}, Window{0, length}}};
}

std::vector<int> transform_axes(const Task& task) {
    std::vector<int> order;
    for (int a = 0; a < std::ssize(task.axes); ++a)
        if (task.axes[a].kind != AxisKind::batch) order.push_back(a);
    const auto key = [&](int a) {
        return std::pair{task.axes[a].kind != AxisKind::halved, stride_of(task, task.axes[a], source)};
    };
    std::ranges::stable_sort(order, {}, key);
    if (task.operation == Operation::inverse && holds_reals(task, destination)) std::ranges::reverse(order);
    return order;
}

Index stride_of(const Task& task, const TaskAxis& axis, End end) {
    return axis.forms[offset_form(end)] + axis.forms[index_form(end)] * task.ports[end].map_stride;
}

bool is_plain(const Task& task, End end) { return !task.ports[end].mapped && task.stages[end].empty(); }

bool sides_share_memory(const Task& task) {
    const auto& [in, out] = task.ports;
    if (in.buffer != out.buffer) return false;
    return in.buffer == Buffer::input || in.buffer == Buffer::output ||
           in.offsets[0] * element_bytes(in) == out.offsets[0] * element_bytes(out);
}

double bytes_at(const Task& task, End end) {
    const Port& port = task.ports[end];
    double bytes = scalar_bytes(port.precision) * (port.format == Format::real ? 1 : 2);
    for (const TaskAxis& axis : task.axes) bytes *= static_cast<double>(axis.windows[end].count);
    return bytes;
}

void merge_batch_axes(Task& task) {
    std::erase_if(task.axes, [](const TaskAxis& axis) { return axis.kind == AxisKind::batch && axis.length == 1; });
    for (auto inner = task.axes.begin(); inner != task.axes.end(); ++inner) {
        const auto outer = std::ranges::find_if(
            task.axes, [&](const TaskAxis& axis) { return &axis != &*inner && continues(*inner, axis); });
        if (outer == task.axes.end()) continue;
        inner->length *= outer->length;
        inner->windows.fill({0, inner->length});
        task.axes.erase(outer);
        merge_batch_axes(task);
        return;
    }
}

bool index_along(Task& task, End end, int axis) {
    Index& own = task.axes[axis].forms[index_form(end)];
    const auto counted =
        std::ranges::count_if(task.axes, [&](const TaskAxis& a) { return a.forms[index_form(end)] != 0; });
    if (counted == 0 && is_plain(task, end)) own = 1;
    return own == 1 && counted <= 1;
}

void map_axis(Task& task, End end, int axis, const std::array<IndexMap, 2>& maps) {
    TaskAxis& mapped = task.axes[axis];
    Port& port = task.ports[end];
    port.mapped = true;
    port.map_stride = std::exchange(mapped.forms[offset_form(end)], 0);
    mapped.forms[index_form(end)] = 1;
    for (const int part : {0, 1})
        port.maps[part] = {clipped(maps[part].first, mapped.windows[end]),
                           clipped(maps[part].second, mapped.windows[end])};
    mapped.windows[end] = {0, whole_count(task, mapped, end)};
}

bool window_to_maps(Task& task, End end, int axis) {
    if (!index_along(task, end, axis)) return false;
    if (task.ports[end].mapped) return !has_window(task, end, axis);
    const IndexMap identity{.first = {.begin = 0, .end = whole_count(task, task.axes[axis], end), .step = 1},
                            .second = {}};
    map_axis(task, end, axis, {identity, identity});
    return true;
}

bool has_window(const Task& task, End end, int axis) {
    return task.axes[axis].windows[end].count != whole_count(task, task.axes[axis], end);
}

}  // namespace splitfft
