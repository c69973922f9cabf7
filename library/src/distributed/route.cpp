#include "distributed/route.h"

#include <algorithm>
#include <utility>

#include "plan/work.h"

namespace splitfft::distributed {
namespace {

// A typical message: the largest that the largest part sends.
struct Sample {
    Box from, to, piece;
    Index element_bytes = 0;

    bool is_whole(int axis) const { return std::max(from.extent(axis), to.extent(axis)) == piece.extent(axis); }

    // How much of it is contiguous at both ends, if both are packed in that order.
    Index run_bytes(const Order& order) const {
        Index bytes = element_bytes;
        for (const int axis : order) {
            bytes *= piece.extent(axis);
            if (!is_whole(axis)) break;
        }
        return bytes;
    }
};

Sample sample_of(const Problem& problem, const Stage& from, const Stage& to) {
    Sample sample{.from = box_of(problem, from, largest_part(from.parts), from.after),
                  .piece = {.upper = {}},
                  .element_bytes = bytes_of(problem, from.after)};
    for (const Brick& part : to.parts) {
        const Box box = box_of(problem, to, part, to.before), piece = intersection(sample.from, box);
        if (piece.volume() > sample.piece.volume()) sample.to = box, sample.piece = piece;
    }
    return sample;
}

// Keeping to the order of a caller's buffer saves one of ours, and a whole pass if its stage transforms nothing.
struct Wish {
    Order order;
    bool saves_pass;
};

// The first of the wishes whose runs are long enough for a copy engine; else the order with the longest, which has
// the axes first that neither end cuts.
Order choose_order(const Sample& sample, Order usual, const std::vector<Wish>& wishes, Index long_run) {
    std::ranges::stable_sort(usual, std::greater(), [&](int axis) {
        return sample.is_whole(axis) ? long_run + 1
                                     : std::min(sample.piece.extent(axis) * sample.element_bytes, long_run);
    });
    for (const auto& [order, saves_pass] : wishes)
        if (sample.run_bytes(order) >= std::min(long_run / (saves_pass ? 16 : 1), sample.run_bytes(usual)))
            return order;
    return usual;
}

void choose_chunks(Route& route, const Sample& sample, Axes transformed, Index message_bytes, Index long_run) {
    // Four chunks hide most of the computing. More only save memory, so they must be far from bound by latency.
    const Index messages = sample.piece.volume() * sample.element_bytes / message_bytes;
    const Index wanted = messages == 0 ? 1 : std::clamp<Index>(messages / 64, 4, 16);
    for (const int axis : route.order) {
        if (transformed[axis]) continue;
        const auto cuts_runs_short = [&](Index chunks) {
            Sample chunk = sample;
            chunk.piece = share_of(sample.piece, axis, 0, chunks);
            return chunk.run_bytes(route.order) < std::min(long_run, sample.run_bytes(route.order));
        };
        Index chunks = std::min(wanted, sample.from.extent(axis));
        while (chunks > 1 && cuts_runs_short(chunks)) --chunks;
        if (chunks >= route.chunks) route.chunks = chunks, route.chunk_axis = axis;
    }
}

}  // namespace

std::vector<Route> choose_routes(const Problem& problem, const std::vector<Stage>& stages, Index message_bytes) {
    const Index long_run = message_bytes / 64;
    std::vector<Route> routes;
    for (std::size_t s = 0; s + 1 < stages.size(); ++s) {
        const Order usual = s == 0 ? order_of(largest_part(stages[0].parts)) : routes.back().order;
        std::vector<Wish> wishes;
        if (s + 2 == stages.size() && may_arrive_in_output(problem, stages))
            wishes.push_back({order_of(largest_part(stages.back().parts)), stages.back().axes.none()});
        if (s == 0 && may_depart_from_input(problem, stages))
            wishes.insert(stages[0].axes.none() ? wishes.begin() : wishes.end(), {usual, stages[0].axes.none()});

        const Sample sample = sample_of(problem, stages[s], stages[s + 1]);
        Route route{choose_order(sample, usual, wishes, long_run)};
        if (stages[s].axes.any()) choose_chunks(route, sample, stages[s].axes, message_bytes, long_run);
        routes.push_back(route);
    }
    return routes;
}

bool may_depart_from_input(const Problem& problem, const std::vector<Stage>& stages) {
    const Stage& first = stages.front();
    return first.axes.none() || (first.before == first.after && (problem.in_place || problem.may_overwrite_input));
}

bool may_arrive_in_output(const Problem& problem, const std::vector<Stage>& stages) {
    const bool holds_input = problem.in_place && stages.size() == 2;
    return !holds_input && stages.back().before == stages.back().after;
}

bool lies_in_order(const Box& box, const Point& strides, const Order& order) {
    Index reach = 1;
    for (const int axis : order) {
        if (box.extent(axis) == 1) continue;
        if (reach == 1 ? strides[axis] != 1 : strides[axis] < reach) return false;
        reach = strides[axis] * box.extent(axis);
    }
    return true;
}

Order order_of(const Brick& brick) {
    Order order{0, 1, 2, 3};
    std::ranges::stable_sort(order, {}, [&](int a) { return std::pair(brick.box.extent(a) == 1, brick.strides[a]); });
    return order;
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

Index bytes_of(const Problem& problem, Format format) {
    return element_bytes({.precision = problem.precision, .format = format});
}

}  // namespace splitfft::distributed
