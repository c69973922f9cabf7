#include "runtime/cpu/transfer.h"

#include <algorithm>
#include <limits>

#include "plan/numbers.h"
#include "runtime/cpu/element.h"

namespace splitfft::cpu {
namespace {

// So that the formats differ only in how far apart the parts lie.
Access with_maps(Access access) {
    constexpr Index far = std::numeric_limits<Index>::max() / 2;
    Port& port = access.port;
    if (!port.mapped) {
        port.maps.fill({.first = {.begin = -far, .end = far}, .second = {}});
        access.index = {};
    }
    if (port.format == Format::real) port.maps[1] = {};
    if (port.format == Format::interleaved) {
        port.offsets[1] = port.offsets[0];
        port.maps[0] = port.maps[1];
        port.maps[0].first.negated = port.maps[0].second.negated = false;
    }
    return access;
}

}  // namespace

Transfer::Transfer(Access access, const Tiling& tiling)
    : access_(with_maps(std::move(access))),
      element_bytes_(element_bytes(access_.port)),
      numbering_(tiling.numbering(access_.index, {})) {
    tiling.for_each(numbering_, [&](const Place& place) {
        if (tiling.starts_tile(place)) std::ranges::copy(moves_of(access_, place), std::back_inserter(moves_));
        first_moves_.push_back(moves_.size());
    });
    if (access_.port.mapped && access_.port.format != Format::planar && access_.index.is_same_in_all_lines()) {
        join_into_row(moves_, joined_slots_, access_);
        first_moves_.back() = moves_.size();
    }
}

void Transfer::run(const Memory& memory, const Place& place, std::byte* tile) const {
    if (memory.callback->function != nullptr) {
        move_elements(access_, access_.slots, memory, place, tile);
    } else {
        for (const Move& move : moves(place))
            move.mover != nullptr ? apply(move, memory, place, tile, place.lanes)
                                  : move_elements(access_, {move.run.slots, 1}, memory, place, tile);
    }
    if (access_.loads && access_.port.mirror_period != 0) finish_mirror_lines(access_, place, tile);
}

std::optional<Transfer::Columns> Transfer::as_columns(const std::vector<Slot>& slots) const {
    if (access_.port.mapped || access_.port.precision == Precision::f16 || moves_.size() != 1 ||
        moves_[0].mover != access_.movers().columns[1] || slots.size() != access_.slots.size())
        return std::nullopt;
    const Move& move = moves_[0];
    const Slot slot_bytes = 2 * access_.kernels.vector_bytes;
    std::vector<int> points(access_.group_bytes / slot_bytes, -1);
    for (int point = 0; point < move.run.count; ++point) points[move.run.slots[point] / slot_bytes] = point;
    Columns columns{{}, {move.run.factors[0], move.run.factors[1]}};
    for (const Slot slot : slots) {
        const int point = points[slot / slot_bytes];
        if (point < 0) return std::nullopt;
        columns.offsets.push_back(move.bytes + point * move.run.point_stride * scalar_bytes(access_.port.precision));
    }
    return columns;
}

bool Transfer::has_dense_rows() const {
    const Port& port = access_.port;
    return !port.mapped && port.precision != Precision::f16 && port.format == Format::interleaved &&
           access_.first_point == 0 && access_.offset.point == 1 && access_.offset.lane == std::ssize(access_.slots);
}

bool Transfer::can_pack() const {
    return access_.index.is_same_in_all_lines() && access_.port.mirror_period == 0 &&
           std::ranges::all_of(moves_, [&](const Move& move) {
               return !touches_memory(move) || (move.run.point_stride == move.parts &&
                                                move.run.lane_stride == Index{move.run.count} * move.parts);
           });
}

bool Transfer::fills_squares(int rows) const {
    return std::ranges::all_of(moves_, [&](const Move& move) {
        const Index scalars = rows * move.run.lane_stride;
        return 8 * scalars >= 7 * round_up<Index>(scalars, access_.kernels.lanes);
    });
}

void Transfer::pack(int rows) {
    packed_rows_ = rows;
    packed_moves_ = moves_;
    for (Move& move : packed_moves_) {
        Run& run = move.run;
        std::vector<Slot>& slots = packed_slots_.emplace_back();
        for (int row = 0; row < rows; ++row)
            for (const Slot slot : std::span(run.slots, run.count)) slots.push_back(slot + row * run.group_bytes);
        if (touches_memory(move)) move.mover = access_.movers().rows[move.parts - 1];
        run.slots = slots.data();
        run.count *= rows;
        run.lane_stride *= rows;
        run.group_bytes *= rows;
    }
}

void Transfer::run_packed(const Memory& memory, const Place& place, std::byte* tile) const {
    for (const Move& move : packed_moves_) apply(move, memory, place, tile, place.lanes / packed_rows_);
}

}  // namespace splitfft::cpu
