// Loads a tile through a port, or stores it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/cpu/kernels.h"
#include "runtime/cpu/tiling.h"
#include "runtime/device.h"

namespace splitfft::cpu {

// A port's buffer during one repeat of a sweep.
struct Memory {
    std::array<std::byte*, 2> planes{};
    Index advance = 0;  // in elements
    Callback callback;
};

class Transfer {
  public:
    struct Forms {
        Linear offset, index, cofactor;
    };

    struct Points {
        std::vector<Slot> slots;
        int first = 0;  // the coordinate of slots[0]
        Slot group_bytes = 0;
    };

    Transfer(const Port& port, bool loads, Forms forms, Points points, const Kernels& kernels);
    // The moves point into the slots, whose storage only a move keeps.
    Transfer(Transfer&&) = default;

    void run(const Memory& memory, const Place& place, std::byte* tile) const {
        if (moves_.empty() || memory.callback.function != nullptr) return run_unprepared(memory, place, tile);
        const Index line = line_bytes(memory, place);
        for (const Move& move : moves_) apply(move, memory, line, place, tile);
    }

    // Where the tile's values lie, but for offsets that are the same in every tile.
    std::byte* base(const Memory& memory, const Place& place, int plane = 0) const {
        return memory.planes[plane] + (base_.at(place) + memory.advance) * element_bytes_;
    }

    // What a kernel needs to move just these slots itself, if they are all the points, in plain interleaved columns.
    struct Columns {
        std::vector<Index> offsets;  // in bytes from base()
        std::array<double, 2> factors;
    };
    std::optional<Columns> as_columns(const std::vector<Slot>& slots) const;

    // The cache lines that a tile of so many lanes touches, or most of them, for a Lookahead.
    std::vector<std::int32_t> cache_lines(int lanes) const;
    void aim(Lookahead& lookahead, const Memory& memory, const Place& place) const;

  private:
    struct Move {
        Mover mover = nullptr;
        Run run;
        int part = 0, parts = 1;
        Index bytes = 0;  // from the line's offset
    };

    Index line_bytes(const Memory& memory, const Place& place) const {
        return (forms_.offset.at(place) + memory.advance) * element_bytes_;
    }
    void apply(const Move& move, const Memory& memory, Index line, const Place& place, std::byte* tile) const {
        move.mover(move.run, memory.planes[move.part] + line + move.bytes,
                   tile + Index{move.part} * kernels_.vector_bytes, place.lanes);
    }

    void run_unprepared(const Memory& memory, const Place& place, std::byte* tile) const;
    template <class Emit, class Straddle>
    void divide(Index index, int lanes, const Emit& emit, const Straddle& straddle) const;
    template <class Emit>
    void emit_moves(int point, int count, Index index, const Emit& emit) const;
    template <class Visit>
    void with_value(std::byte* tile, int point, int lane, int part, const Visit& visit) const;
    void choose_mover(Move& move, int parts) const;
    void move_elements(const Memory& memory, const Place& place, std::byte* tile, int begin, int end) const;
    void clear_mirrored(const Place& place, std::byte* tile) const;

    Port port_;
    bool loads_;
    Forms forms_;
    Linear base_;
    std::vector<Slot> slots_;
    int first_point_;
    Slot group_bytes_;
    const Kernels& kernels_;
    Index element_bytes_;
    std::vector<Index> boundaries_;  // of the maps' segments, ascending
    std::vector<Move> moves_;        // if they are the same for every tile
};

}  // namespace splitfft::cpu
