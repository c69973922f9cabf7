// The SIMD routines that passes are made of. They work on a tile: an array of slots, each a vector of real parts and
// then a vector of imaginary parts, with one line of the data in each lane. A tile with more lines than a vector has
// lanes is several such arrays, its groups.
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

// Memory that the next tile will need. Butterflies fetch it a little at a time, so that it arrives while they work.
struct Lookahead {
    static constexpr int block = 4;  // offsets come in blocks of so many
    const std::byte* bases[2] = {};  // each offset names a cache line from both
    const std::int32_t *next = nullptr, *end = nullptr;
};

// What an arithmetic kernel does to each group: it works in place on `count` tuples of `radix` slots each.
struct Operands {
    const Slot* slots = nullptr;
    int count = 0, radix = 1;
    Index group_bytes = 0, group_constants = 0;  // the steps to the next group's slots and constants
    int lookahead_blocks = 0;                    // for each butterfly
    const void* lane_factors = nullptr;
    // Butterflies may take the place of a load or a store of interleaved columns. These are in bytes, for each slot.
    const Index *source_offsets = nullptr, *destination_offsets = nullptr;
    double destination_factors[2] = {1, 1};
};

struct Groups {
    std::byte* slots = nullptr;
    const std::byte* source = nullptr;
    std::byte* destination = nullptr;
    int lanes = 0;                    // that hold a line, in all
    Lookahead* lookaheads = nullptr;  // two, to be fetched in turn
};

using Arithmetic = void (*)(const Operands& operands, const Groups& groups, const void* constants);

// Interleaved rows that lie end to end, and are one butterfly each. The kernel takes whole groups from memory to
// memory.
struct ShortRows {
    using Kernel = void (*)(const ShortRows& rows, const std::byte* source, std::byte* destination, int groups);
    Kernel kernel = nullptr;
    double input_sign = 1;  // of the imaginary parts
    double output_factors[2] = {1, 1};
    bool prefetches = false;
};

// Points that lie evenly spaced in memory. Strides count scalars.
struct Run {
    Index point_stride = 0, lane_stride = 0;
    const Slot* slots = nullptr;  // of the first point
    int slot_step = 1;
    int count = 0;
    Slot group_bytes = 0;
    double factors[2] = {1, 1};
};

// Moves the first `lanes` lanes of a run between memory and the tile. A load clears the rest of the last group.
using Mover = void (*)(const Run& run, std::byte* memory, std::byte* tile, int lanes);

// The arrays are indexed by the scalars a point, less one: one part of each value, or both parts side by side.
struct Movers {
    Mover columns[2];   // neighbouring lanes are neighbours in memory
    Mover reversed[2];  // the same, from high addresses to low
    Mover rows[2];      // neighbouring points are
    Mover strided[2];
};

// Those of one instruction set and precision.
struct Kernels {
    int lanes, vector_bytes;
    bool has_masks;  // without them, butterflies load and store only whole groups
    // For each radix, by whether they are twiddled, load and store. The constants are each tuple's radix - 1 twiddles.
    // None both loads and is twiddled, and some instruction sets have none that load or store.
    Arithmetic butterflies[largest_unrolled_radix + 1][2][2][2];
    ShortRows::Kernel short_rows[largest_unrolled_radix + 1];
    // For any odd radix. The constants are its roots of unity, and then any twiddles.
    Arithmetic odd_butterflies[2];
    // Tuples are the pairs k and M - k for k up to M / 2, each with one root.
    Arithmetic split_real, merge_real;
    // The constants are a complex factor for each slot: a scalar [0], or one for each lane [1].
    Arithmetic multiply[2];
    // Multiplies by both kinds: the constants are the scalars, and the others are Operands::lane_factors.
    Arithmetic multiply_by_product;
    // As multiply, but each part has a real factor, and a factor of zero clears even a NaN.
    Arithmetic scale_parts[2];
    Arithmetic zero;
    Mover clear, negate;         // of one part, in the tile alone
    Movers loads[2], stores[2];  // [1] for half storage, in single precision only
};

struct InstructionSet {
    const char* name;
    Kernels f32, f64;
};

extern const InstructionSet avx512, avx2, portable;

}  // namespace splitfft::cpu
