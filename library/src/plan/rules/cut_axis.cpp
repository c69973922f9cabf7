// Shares one complex axis between two passes. That is how a long transform fits on chip, and how three axes take two
// passes: the first and some of the second, then the rest of the second and the third.
#include "plan/handover.h"
#include "plan/rules/cuts.h"

namespace splitfft::rules {
namespace {

// What a tile needs beside its transform axes, to fill cache lines, when none of them is the contiguous one.
constexpr double column_width = 8;

void offer_cut(Task task, const std::vector<int>& order, int place, Cut factor, Search& search) {
    const int axis = order[place];
    for (const End end : {source, destination})
        if (has_window(task, end, axis) && !window_to_maps(task, end, axis)) return;
    Handover parts = begin_handover(task);
    for (int i = 0; i < std::ssize(order); ++i)
        if (i != place) (i < place ? give_to_first : give_to_second)(parts, order[i]);
    cut(parts, axis, factor.on_chip);
    parts.first.passes = 1;
    parts.second.passes = factor.passes - 1;
    offer_handover(parts, search);
}

// The first factor that gives both passes tiles of one size.
double balancing_factor(const Task& task, const std::vector<int>& order, int place) {
    double ratio = static_cast<double>(task.axes[order[place]].length);
    for (int i = 0; i < std::ssize(order); ++i) {
        const TaskAxis& axis = task.axes[order[i]];
        const double weight =
            static_cast<double>(whole_count(task, axis, holds_reals(task, source) ? destination : source)) /
            (stride_of(task, axis, source) == 1 ? column_width : 1);
        if (i != place) ratio = i < place ? ratio / weight : ratio * weight;
    }
    return std::sqrt(ratio);
}

}  // namespace

void cut_axis(const Task& task, Search& search) {
    if (is_convolution(task)) return;
    const std::vector<int> order = transform_axes(task);
    for (int place = 0; place < std::ssize(order); ++place) {
        const TaskAxis& axis = task.axes[order[place]];
        if (axis.kind != AxisKind::complex) continue;
        if (order.size() == 1) {
            for (const Cut& factor : even_cuts(axis.length, task, search))
                offer_cut(task, order, place, factor, search);
        } else {
            for (const Index factor : divisors_near(axis.length, balancing_factor(task, order, place), 3))
                offer_cut(task, order, place, {factor, 2}, search);
        }
    }
}

}  // namespace splitfft::rules
