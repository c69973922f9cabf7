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

bool Transfer::can_pack() const {
    return !access_.port.mapped && std::ranges::all_of(moves_, [&](const Move& move) {
        return move.mover == access_.kernels.clear ||
               (move.run.point_stride == move.parts && move.run.lane_stride == Index{move.run.count} * move.parts);
    });
}

bool Transfer::fills_squares(int rows) const {
    const int scalars = rows * moves_[0].run.count * moves_[0].parts;
    return 8 * scalars >= 7 * round_up(scalars, access_.kernels.lanes);
}

void Transfer::pack(int rows) {
    packed_rows_ = rows;
    for (int row = 0; row < rows; ++row)
        for (const Slot slot : access_.slots) packed_slots_.push_back(slot + row * access_.group_bytes);
    packed_moves_ = moves_;
    for (Move& move : packed_moves_) {
        move.run.slots = packed_slots_.data();
        move.run.count *= rows;
        move.run.lane_stride *= rows;
        move.run.group_bytes *= rows;
        if (move.mover != access_.kernels.clear) move.mover = access_.movers().rows[move.parts - 1];
    }
}

void Transfer::run_packed(const Memory& memory, const Place& place, std::byte* tile) const {
    for (const Move& move : packed_moves_) apply(move, memory, place, tile, place.lanes / packed_rows_);
}

}  // namespace splitfft::cpu
