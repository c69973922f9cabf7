// A convolution that does not fit on chip: transform some of it, convolve along the rest in place, and transform back.
// The innermost pass goes forward, multiplies and goes back without leaving the chip.
#include <algorithm>

#include "plan/handover.h"
#include "plan/rules/cuts.h"

namespace splitfft::rules {
namespace {

// The outer transforms of a convolution, whose axes run from a side of the task to the whole spectrum.
Task outer_transform(Task task, End kept) {
    const End spectrum = kept == source ? destination : source;
    task.operation = kept == source ? Operation::forward : Operation::inverse;
    for (TaskAxis& axis : task.axes) axis.windows[spectrum] = {0, whole_count(task, axis, spectrum)};
    return task;
}

// `opening` hands over to the convolution, and `closing` takes over from it. Both meet it in one temporary, with room
// for the larger of its two sides.
void offer_around(Handover opening, Task closing, Search& search) {
    Task& middle = opening.second;
    const std::vector<TaskAxis> axes = middle.axes;
    for (TaskAxis& axis : middle.axes)
        axis.windows[source].count = std::max(axis.windows[source].count, axis.windows[destination].count);
    meet_in_temporary(opening);
    middle.ports[destination] = closing.ports[source] = middle.ports[source];
    middle.stages[destination].clear();
    for (std::size_t a = 0; a < axes.size(); ++a) {
        auto& forms = middle.axes[a].forms;
        middle.axes[a].windows = axes[a].windows;
        closing.axes[a].forms[in_offset] = forms[out_offset] = forms[in_offset];
        forms[out_index] = forms[out_cofactor] = 0;
    }
    closing.may_overwrite_source = true;
    closing.temporaries_used = middle.temporaries_used;
    search.offer_sequence({opening.first, middle, closing});
}

Handover open(const Task& task) {
    return {begin_handover(outer_transform(task, source)).first, begin_handover(task).second};
}

Task close(const Task& task) { return begin_handover(outer_transform(task, destination)).second; }

// With every axis outside, the middle only multiplies.
void offer_outer_axes(const Task& task, const std::vector<int>& order, int count, Search& search) {
    Handover opening = open(task);
    Handover closing{task, close(task)};
    for (int i = 0; i < std::ssize(order); ++i) {
        if (i < count) {
            give_to_first(opening, order[i]);
        } else {
            give_to_second(opening, order[i]);
            give_to_first(closing, order[i]);
        }
    }
    offer_around(opening, closing.second, search);
}

// Going back mirrors going forward: the same twiddles, then the same factor.
void offer_mirrored_cut(Task task, int axis, Cut factor, Search& search) {
    for (const End end : {source, destination})
        if (has_window(task, end, axis) && !window_to_maps(task, end, axis)) return;
    Handover opening = open(task);
    cut(opening, axis, factor.on_chip);
    opening.first.passes = 1;
    opening.second.passes = factor.passes - 1;

    Task closing = close(task);
    TaskAxis& m1 = closing.axes[axis];
    TaskAxis m2 = whole_axis(m1.length / factor.on_chip, AxisKind::batch);
    m2.forms = m1.forms;
    m1 = whole_axis(factor.on_chip, AxisKind::complex);
    for (int form = 0; form < form_count; ++form) m1.forms[form] = m2.forms[form] * m2.length;
    m1.forms[in_index] = m2.forms[in_cofactor] = 1;
    closing.axes.push_back(m2);
    closing.stages[source] = opening.first.stages[destination];
    closing.stages[source][0].index = StageIndex::input;
    closing.passes = 1;
    offer_around(opening, closing, search);
}

}  // namespace

void convolution(const Task& task, Search& search) {
    const std::vector<int> order = transform_axes(task);
    if (!is_convolution(task) || order.empty()) return;
    const int rank = static_cast<int>(order.size());
    for (int count = rank - 1; count > 0; --count) offer_outer_axes(task, order, count, search);
    if (rank == 1 && task.axes[order[0]].kind == AxisKind::complex)
        for (const Cut& factor : even_cuts(task.axes[order[0]].length, task, search))
            offer_mirrored_cut(task, order[0], factor, search);
    if (rank == 1 && !search.has_solution() && !task.filter_table) offer_outer_axes(task, order, rank, search);
}

}  // namespace splitfft::rules
