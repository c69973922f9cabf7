// Which part of a pass's data one block takes.
#pragma once

#include <array>
#include <vector>

#include "device/recipe.h"
#include "plan/task.h"

namespace splitfft {

using TileNumbers = std::array<int, max_tile_rank>;

struct Tiling {
    int rank = 0;
    int whole = 0;                 // the first axes are the transformed ones, and the rest are ragged
    TileNumbers dims{}, widths{};  // a dim of -1 stands in for a batch that the work lacks
    std::array<std::array<Index, max_tile_rank>, 2> strides{};  // on each side, in bytes
    std::array<TileNumbers, 2> orders{};                        // of the axes on each side, the fastest first
    double lines = 1;                                           // the product of the ragged widths
    double tiles = 1;  // for costs: the outermost batch counts as if it filled its last tile
};

// With `two_axes`, only those that an any-length kernel takes.
std::vector<Tiling> tilings(const Work& work, Index most_points, bool two_axes);

// Where a port finds neighbours along a dim, in bytes.
Index stride_bytes(const Work& work, const Dim& dim, End end);

// How many useful bytes of a box of these extents lie together, on one side.
double run_bytes(const Work& work, const Tiling& tiling, End end, const int* extents);

// The largest that a dim gets in the course of the work.
Index peak_length(const Work& work, int dim);

inline const Port& port_at(const Work& work, End end) { return end == source ? work.in : work.out; }

// Two reals that are neighbours, and can move as one.
inline bool has_adjacent_reals(const Port& port) {
    return port.format == Format::two_reals && !port.mapped && port.offsets[1] == port.offsets[0] + 1;
}

}  // namespace splitfft
