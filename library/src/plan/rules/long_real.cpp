// One real axis that does not fit on chip. Cut as N1 * N2, it is real transforms of N1 points and complex ones of N2
// points for k1 <= N1 / 2 only. Their results k1 + N1 * k2 beyond N / 2 are the conjugates of the missing ones, so
// storing through a map finishes the job, with no pass to pair values. The inverse is the same, backwards.
#include "plan/handover.h"
#include "plan/rules/cuts.h"

namespace splitfft::rules {
namespace {

Stage one_sided_stage(Index length, Index period) {
    return {.kind = StageKind::one_sided, .index = StageIndex::input, .length = length, .period = period, .table = {}};
}

void fold(Task& task, End end, int axis, Index period) {
    const Index length = task.axes[axis].length, half = length / 2 + 1;
    const Segment lower{.begin = 0, .end = half, .step = 1};
    Segment upper{.begin = half, .end = length, .origin = length, .step = -1};
    const IndexMap real_parts{lower, upper};
    upper.negated = true;
    map_axis(task, end, axis, {real_parts, IndexMap{lower, upper}});
    task.ports[end].mirror_period = period;
}

void offer_real_cut(Task task, int axis, Cut factor, Search& search) {
    const bool forward = task.operation == Operation::forward;
    const End reals = forward ? source : destination, spectrum = forward ? destination : source;
    if (!is_plain(task, spectrum) || (has_window(task, reals, axis) && !window_to_maps(task, reals, axis))) return;
    const Index length = task.axes[axis].length, real_length = factor.on_chip;
    fold(task, spectrum, axis, real_length);
    if (!forward) task.stages[source] = {one_sided_stage(length, real_length)};

    Handover parts = begin_handover(task);
    cut(parts, axis, forward ? real_length : length / real_length);
    Task& real_part = forward ? parts.first : parts.second;
    Task& complex_part = forward ? parts.second : parts.first;
    const std::size_t k1 = forward ? axis : task.axes.size();
    const Window half{0, real_length / 2 + 1};
    real_part.axes[k1].kind = AxisKind::halved;
    real_part.axes[k1].windows[spectrum] = half;
    real_part.passes = 1;
    complex_part.axes[k1].length = half.count;
    complex_part.axes[k1].windows.fill(half);
    complex_part.axes[k1].forms[cofactor_form(spectrum)] = 1;
    complex_part.passes = factor.passes - 1;
    offer_handover(parts, search);
}

// For lengths with a large prime factor: the reals as complex values, and half of their spectrum.
void offer_as_complex(Task task, int axis, Search& search) {
    const End spectrum = task.operation == Operation::forward ? destination : source;
    if (!window_to_maps(task, spectrum, axis)) return;
    TaskAxis& whole = task.axes[axis];
    whole.kind = AxisKind::complex;
    whole.windows[spectrum] = {0, whole.length};
    if (spectrum == source) task.stages[source].push_back(one_sided_stage(whole.length, 0));
    search.offer_sequence({task});
}

}  // namespace

void long_real(const Task& task, Search& search) {
    const std::vector<int> order = transform_axes(task);
    if (is_convolution(task) || order.size() != 1 || task.axes[order[0]].kind != AxisKind::halved) return;
    for (const Cut& factor : even_cuts(task.axes[order[0]].length, task, search))
        offer_real_cut(task, order[0], factor, search);
    if (!search.has_solution()) offer_as_complex(task, order[0], search);
}

}  // namespace splitfft::rules
