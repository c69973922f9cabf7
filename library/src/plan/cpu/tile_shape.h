// Which dimensions of a pass the CPU puts in a tile, and what that costs.
#pragma once

#include <cstdlib>

#include "plan/cpu/one_line.h"
#include "plan/target.h"

namespace splitfft::cpu {

struct TileShape {
    static constexpr int none = -1;
    int line = none;               // along the slots: the one that is transformed, if any is
    int lanes = none;              // across each vector
    int groups = 1;                // of as many lines as a vector has lanes
    bool moves_long_runs = false;  // whether columns must be moved for all the groups at once, to use the cache well
    double cycles = 0;             // for the whole pass, if its data is in the core's own cache
};

TileShape choose_tile_shape(const OneLine& pass, const Target& target);

// In elements, through the offset and the maps.
inline Index stride_at(const Port& port, const Dim& dim, bool is_input) {
    const Index step = port.mapped ? port.map_stride * port.maps[port.format == Format::interleaved].first.step : 0;
    return std::abs(dim.forms[is_input ? in_offset : out_offset] + step * dim.forms[is_input ? in_index : out_index]);
}

// A twiddle for each value, as far as that stays in cache beside the data.
constexpr bool has_two_twiddle_tables(Index length, Precision precision) {
    return length * 2 * scalar_bytes(precision) > 32 << 10;
}

}  // namespace splitfft::cpu
