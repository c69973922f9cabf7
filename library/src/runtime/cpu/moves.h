// Divides a tile's values into runs that a SIMD kernel can move.
#pragma once

#include <vector>

#include "runtime/cpu/access.h"

namespace splitfft::cpu {

struct Move {
    Mover mover = nullptr;  // none for a point whose lanes lie in different segments of a map
    Run run;                // points into the access's slots
    int part = 0, parts = 1;
    Index bytes = 0;  // from the offset of the tile's first line
};

std::vector<Move> moves_of(const Access& access, const Place& place);

// The maps of the DCTs deal one row out to several strided runs. If they cover it exactly, this moves it whole instead,
// through `slots`.
void join_into_row(std::vector<Move>& moves, std::vector<Slot>& slots, const Access& access);

}  // namespace splitfft::cpu
