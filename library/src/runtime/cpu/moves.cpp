#include "runtime/cpu/moves.h"

#include <algorithm>

#include "plan/numbers.h"

namespace splitfft::cpu {
namespace {

const Segment* segment_of(const IndexMap& map, Index index) {
    for (const Segment* segment : {&map.second, &map.first})
        if (index >= segment->begin && index < segment->end) return segment;
    return nullptr;
}

// The first index after this one at which a segment begins or ends.
std::optional<Index> next_boundary(const Port& port, Index index) {
    std::optional<Index> next;
    for (const IndexMap& map : port.maps)
        for (const Segment& segment : {map.first, map.second})
            for (const Index boundary : {segment.begin, segment.end})
                if (segment.begin < segment.end && boundary > index) next = std::min(boundary, next.value_or(boundary));
    return next;
}

Move with_mover(Move move, const Access& access, int lanes) {
    const Movers& movers = access.movers();
    Run& run = move.run;
    // A lone line is a column too. If it is short, that beats transposing it.
    const bool is_lone_and_short = lanes == 1 && access.kernels.has_masks && run.count <= largest_unrolled_radix;
    if (run.lane_stride == move.parts || is_lone_and_short) {
        move.mover = movers.columns[move.parts - 1];
    } else if (run.lane_stride == -move.parts) {
        move.mover = movers.reversed[move.parts - 1];
    } else if (std::abs(run.point_stride) == move.parts) {
        move.mover = movers.rows[move.parts - 1];
        if (run.point_stride > 0) return move;
        move.bytes += run.point_stride * (run.count - 1) * scalar_bytes(access.port.precision);
        run.slots += run.count - 1;
        run.slot_step = -1;
    } else {
        move.mover = movers.strided[move.parts - 1];
    }
    return move;
}

// For points whose lanes all lie in the same segments as `index`, which is that of the first.
void add_moves(std::vector<Move>& moves, const Access& access, int point, int count, Index index, int lanes) {
    const Port& port = access.port;
    const Index scalar = scalar_bytes(port.precision), scalars = element_bytes(port) / scalar;
    const Run points{.slots = &access.slots[point], .count = count, .group_bytes = access.group_bytes};
    std::optional<Move> parts[2];
    for (const int part : {0, 1}) {
        const Segment* segment = segment_of(port.maps[part], index);
        if (segment == nullptr) continue;
        const Index step = port.map_stride * segment->step;
        const Index element = port.offsets[part] + access.offset.point * (access.first_point + point) +
                              port.map_stride * segment->origin + step * index;
        Move move{.run = points, .part = part, .bytes = (element * scalars + (scalars - 1) * part) * scalar};
        move.run.point_stride = (access.offset.point + step * access.index.point) * scalars;
        move.run.lane_stride = (access.offset.lane + step * access.index.lane) * scalars;
        move.run.factors[0] = access.factor(part, segment->negated);
        parts[part] = move;
    }
    auto& [re, im] = parts;
    if (re && im && port.format != Format::planar && im->bytes == re->bytes + scalar &&
        im->run.point_stride == re->run.point_stride && im->run.lane_stride == re->run.lane_stride) {
        re->parts = 2;
        re->run.factors[1] = im->run.factors[0];
        moves.push_back(with_mover(*re, access, lanes));
        return;
    }
    for (const int part : {0, 1}) {
        if (parts[part])
            moves.push_back(with_mover(*parts[part], access, lanes));
        else if (access.loads)
            moves.push_back({access.kernels.clear, points, part});
    }
}

}  // namespace

std::vector<Move> moves_of(const Access& access, const Place& place) {
    const Index step = access.index.point, spread = access.index.lane * (place.lanes - 1);
    std::vector<Move> moves;
    for (int point = 0, count = 0; point < std::ssize(access.slots); point += count) {
        const Index lowest = access.index.at(place) + step * (access.first_point + point);
        const std::optional<Index> boundary = next_boundary(access.port, lowest);
        count = int(access.slots.size()) - point;
        if (boundary && *boundary <= lowest + spread) {
            count = 1;
            moves.push_back({.run = {.slots = &access.slots[point], .count = count}});
            continue;
        }
        if (boundary && step > 0) count = int(std::min<Index>(count, divide_up(*boundary - lowest - spread, step)));
        add_moves(moves, access, point, count, lowest, place.lanes);
    }
    return moves;
}

void join_into_row(std::vector<Move>& moves, std::vector<Slot>& slots, const Access& access) {
    const Index scalar = scalar_bytes(access.port.precision);
    const double scale = access.port.scale;
    std::vector<std::pair<Index, Slot>> places;
    std::vector<Move> others;
    std::optional<Index> lane_stride;
    for (const Move& move : moves) {
        if (move.mover == access.kernels.clear) {
            others.push_back(move);
            continue;
        }
        const Run& run = move.run;
        if (std::abs(run.lane_stride) == move.parts || run.lane_stride != lane_stride.value_or(run.lane_stride)) return;
        lane_stride = run.lane_stride;
        for (int i = 0; i < move.parts; ++i) {
            for (Index point = 0; point < run.count; ++point)
                places.emplace_back(move.bytes + (point * run.point_stride * run.slot_step + i) * scalar,
                                    run.slots[point * run.slot_step] + (move.part + i) * access.kernels.vector_bytes);
            const Slot* lowest = run.slot_step > 0 ? run.slots : run.slots - (run.count - 1);
            if (run.factors[i] == -scale && scale != 0)
                others.push_back({access.kernels.negate,
                                  {.slots = lowest, .count = run.count, .group_bytes = run.group_bytes},
                                  move.part + i});
        }
    }
    std::ranges::sort(places);
    const auto apart = [&](const auto& a, const auto& b) { return b.first != a.first + scalar; };
    if (!lane_stride || std::ranges::adjacent_find(places, apart) != places.end()) return;

    for (const auto& [bytes, slot] : places) slots.push_back(slot);
    const Run row{1, *lane_stride, slots.data(), 1, int(slots.size()), access.group_bytes, {scale, scale}};
    others.insert(access.loads ? others.begin() : others.end(),
                  {access.movers().rows[0], row, 0, 1, places.front().first});
    moves = std::move(others);
}

}  // namespace splitfft::cpu
