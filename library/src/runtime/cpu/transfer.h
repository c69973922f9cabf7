// Loads a tile through a port, or stores it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/cpu/moves.h"

namespace splitfft::cpu {

class Transfer {
  public:
    Transfer(Access access, const Tiling& tiling);
    // The moves point into the slots, whose storage only a move keeps.
    Transfer(Transfer&&) = default;

    const Access& access() const { return access_; }
    std::span<const Move> moves(const Place& place) const {
        const std::uint32_t* first = &first_moves_[numbering_.at(place)];
        return {moves_.data() + first[0], moves_.data() + first[1]};
    }
    std::byte* first_line(const Memory& memory, const Place& place, int plane = 0) const {
        return memory.planes[plane] + (access_.offset.at(place) + memory.advance) * element_bytes_;
    }

    void run(const Memory& memory, const Place& place, std::byte* tile) const;

    // What butterflies need to move just these slots themselves, if they are all the points, in interleaved columns.
    struct Columns {
        std::vector<Index> offsets;  // in bytes from first_line()
        std::array<double, 2> factors;
    };
    std::optional<Columns> as_columns(const std::vector<Slot>& slots) const;

    // Whether the lines are whole interleaved rows that lie end to end.
    bool has_dense_rows() const;
    std::byte* first_value(const Memory& memory, const Place& place) const {
        return first_line(memory, place) + access_.port.offsets[0] * element_bytes_;
    }

    // Short rows waste most of the squares in which they are transposed. Where rows lie end to end, a full tile can
    // give each lane a few consecutive ones, in as many groups, and move them as one long row. That changes which line
    // is in which lane, so a pass packs both of its sides or neither.
    bool can_pack() const;
    bool fills_squares(int rows) const;
    void pack(int rows);
    void run_packed(const Memory& memory, const Place& place, std::byte* tile) const;

  private:
    bool touches_memory(const Move& move) const {
        return move.mover != access_.kernels.clear && move.mover != access_.kernels.negate;
    }
    void apply(const Move& move, const Memory& memory, const Place& place, std::byte* tile, int lanes) const {
        move.mover(move.run, first_line(memory, place, move.part) + move.bytes,
                   tile + Index{move.part} * access_.kernels.vector_bytes, lanes);
    }

    Access access_;
    Index element_bytes_;
    // Tiles that lie differently in the maps have different moves.
    Linear numbering_;
    std::vector<std::uint32_t> first_moves_{0};
    std::vector<Move> moves_;
    std::vector<Slot> joined_slots_;
    int packed_rows_ = 1;
    std::vector<std::vector<Slot>> packed_slots_;
    std::vector<Move> packed_moves_;
};

}  // namespace splitfft::cpu
