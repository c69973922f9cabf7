#include "distributed/view.h"

#include <algorithm>
#include <utility>

namespace splitfft::distributed {

View View::within(const Box& inner) const {
    View view = *this;
    view.box = inner;
    for (int a = 0; a < axis_count; ++a)
        view.start.offset += (inner.lower[a] - box.lower[a]) * strides[a] * element_bytes;
    return view;
}

Point packed_strides(const Box& box, const Order& order) {
    Point strides{};
    Index stride = 1;
    for (const int axis : order) strides[axis] = std::exchange(stride, stride * box.extent(axis));
    return strides;
}

bool has_no_gaps(const Brick& brick) {
    const Point packed = packed_strides(brick.box, order_of(brick));
    for (int axis = 0; axis < axis_count; ++axis)
        if (brick.box.extent(axis) > 1 && brick.strides[axis] != packed[axis]) return false;
    return true;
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

std::vector<Box> message_sized(const Box& box, Index element_bytes, const Order& order) {
    if (box.volume() == 0) return {};
    if (box.volume() * element_bytes <= most_message_bytes) return {box};
    const int axis = *std::find_if(order.rbegin(), order.rend(), [&](int a) { return box.extent(a) > 1; });
    std::vector<Box> pieces = message_sized(share_of(box, axis, 0, 2), element_bytes, order);
    for (const Box& piece : message_sized(share_of(box, axis, 1, 2), element_bytes, order)) pieces.push_back(piece);
    return pieces;
}

Index Step::bytes() const {
    Index total = run_bytes;
    for (const Loop& loop : loops) total *= loop.count;
    return total;
}

}  // namespace splitfft::distributed
