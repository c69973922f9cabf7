#include "distributed/step.h"

#include <cmath>
#include <utility>

namespace splitfft::distributed {
namespace {

// Half precision overflows between stages unless each applies its share of the scale. Otherwise the last does, so as to
// round once.
double scale_of(int stage, const Problem& whole, const std::vector<Stage>& stages) {
    if (stages[stage].axes.none()) return 1;
    bool is_last = true;
    double own_growth = 0, all_growth = 0;
    for (int s = 0; s < std::ssize(stages); ++s) {
        for (std::size_t a = 0; a < whole.axes.size(); ++a) {
            if (!stages[s].axes[a]) continue;
            const double growth = std::log(whole.axes[a].length + 1);
            all_growth += growth;
            own_growth += s == stage ? growth : 0;
            is_last &= s <= stage;
        }
    }
    const double scale = is_last ? whole.scale : 1;
    if (whole.precision != Precision::f16 || whole.scale == 0) return scale;
    return std::copysign(std::pow(std::abs(whole.scale), own_growth / all_growth), scale);
}

}  // namespace

Index Step::bytes() const {
    Index total = run_bytes;
    for (const Loop& loop : loops) total *= loop.count;
    return total;
}

View View::within(const Box& inner) const {
    View view = *this;
    view.box = inner;
    for (int a = 0; a < axis_count; ++a)
        view.start.offset += (inner.lower[a] - box.lower[a]) * strides[a] * element_bytes;
    return view;
}

void set_pattern(Step& step, const View& from, const View& to, const Order& order) {
    step.from = from.start, step.to = to.start;
    std::vector<Loop> loops{{from.element_bytes, 1, 1}};
    for (const int a : order) {
        const Loop loop{from.box.extent(a), from.strides[a] * from.element_bytes, to.strides[a] * to.element_bytes};
        Loop& inner = loops.back();
        if (loop.from_pitch == inner.count * inner.from_pitch && loop.to_pitch == inner.count * inner.to_pitch)
            inner.count *= loop.count;
        else if (loop.count > 1)
            loops.push_back(loop);
    }
    step.run_bytes = loops[0].count;
    step.loops.assign(loops.begin() + 1, loops.end());
}

void set_problem(Step& step, const View& from, const View& to, const Problem& whole, const std::vector<Stage>& stages) {
    const Stage& stage = stages[step.stage];
    step.from = from.start, step.to = to.start;
    Problem& local = step.problem = {.operation = stage.axes.any() ? whole.operation : Operation::forward,
                                     .precision = whole.precision,
                                     .in = {stage.before},
                                     .out = {stage.after},
                                     .in_place = from.start == to.start,
                                     .scale = scale_of(step.stage, whole, stages)};
    for (int a = 0; a < std::ssize(whole.axes); ++a) {
        local.axes.push_back({.length = stage.axes[a] ? whole.axes[a].length : from.box.extent(a),
                              .in_stride = from.strides[a],
                              .out_stride = to.strides[a],
                              .kind = stage.axes[a] ? whole.axes[a].kind : AxisKind::batch});
    }
    if (whole.in_place && stages.size() == 1) {
        // The two bricks share a buffer, though perhaps not an offset.
        local.in_place = true;
        local.in.offsets.fill(std::exchange(step.from.offset, 0) / from.element_bytes);
        local.out.offsets.fill(std::exchange(step.to.offset, 0) / to.element_bytes);
    }
    local.may_overwrite_input = !local.in_place && (step.stage > 0 || whole.in_place || whole.may_overwrite_input);
}

}  // namespace splitfft::distributed
