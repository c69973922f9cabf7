// The SIMD routines that passes are made of. They work on a tile: an array of slots, each a vector of real parts and
// then a vector of imaginary parts, with one line of the data in each lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include "device/vocabulary.h"
#include "plan/cpu/radices.h"

namespace splitfft::cpu {

struct Half {
    std::uint16_t bits;
};

using Slot = std::uint32_t;  // in bytes from the start of the tile

// Works in place on `count` tuples of `radix` slots each.
using Arithmetic = void (*)(std::byte* tile, const Slot* slots, int count, int radix, const void* constants);

// Points that lie evenly spaced in memory. Strides count scalars.
struct Run {
    Index point_stride = 0, lane_stride = 0;
    const Slot* slots = nullptr;  // of the first point
    int slot_step = 1;
    int count = 0;
    double factors[2] = {1, 1};
};

// Moves the first `lanes` lanes of a run between memory and the tile. A load clears the other lanes.
using Mover = void (*)(const Run& run, std::byte* memory, std::byte* tile, int lanes);

// The arrays are indexed by the scalars a point, less one: one part of each value, or both parts side by side.
struct Movers {
    Mover columns[2];   // neighbouring lanes are neighbours in memory
    Mover reversed[2];  // the same, from high addresses to low
    Mover rows[2];      // neighbouring points are
    Mover strided;      // one part, with any strides
};

// Those of one instruction set and precision.
struct Kernels {
    int lanes, vector_bytes;
    // The constants are each tuple's radix - 1 twiddles, if `twiddled`.
    Arithmetic butterflies[2][largest_unrolled_radix + 1];
    // For any odd radix. The constants are its roots of unity, and then any twiddles.
    Arithmetic odd_butterflies[2];
    // Tuples are the pairs k and M - k for k up to M / 2, each with one root.
    Arithmetic split_real, merge_real;
    // The constants are a complex factor for each slot: a scalar [0], or one for each lane [1].
    Arithmetic multiply[2];
    // The same, but each part has a real factor, and a factor of zero clears even a NaN.
    Arithmetic scale_parts[2];
    Mover clear;                 // one part
    Movers loads[2], stores[2];  // [1] for half storage, in single precision only
};

struct InstructionSet {
    const char* name;
    Kernels f32, f64;
};

extern const InstructionSet avx512, avx2, portable;

}  // namespace splitfft::cpu
