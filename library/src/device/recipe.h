// What a kernel does, step by step. A compiled kernel has its recipe as a constant; an any-length kernel reads it.
//
// A block works on a tile of the data. In each step the tile is divided into items, the few values of one butterfly,
// and each thread takes some items into registers. Between steps the values change hands through shared memory.
#pragma once

#include "arguments.h"
#include "portable.h"

namespace splitfft {

constexpr int max_tile_rank = 5, max_steps = 15, max_stages = 14;
constexpr int few_dims = 6;
constexpr int any_length_largest_prime = 13, any_length_threads = 512;

enum class CallbackForm { none, pointer, source };

struct PortRecipe {
    Format format;
    Precision precision;
    bool mapped;
    bool two_segments, negates, mirrored;  // whether the maps have such things
    bool adjacent;                         // two reals that are neighbours, and can move as one
    bool streaming;                        // not worth caching
    int unit_axis;                         // the tile's axis along which the values are contiguous, or -1
    CallbackForm callback;
};

struct TileAxis {
    bool ragged;     // the last tile along it may be narrower
    int width;       // as loaded
    int first_kept;  // smaller coordinates are not stored
};

struct StageRecipe {
    StageKind kind;
    StageIndex index;
    int axis;
    int table;
    int numbers;  // where its own start in KernelArguments::stage_numbers
};

// Where a step leaves its results in shared memory.
struct Exchange {
    int pitches[max_tile_rank];
    int block, pad;             // a gap of `pad` after every `block` values along the step's axis
    int swizzle, swizzle_mask;  // see swizzled()
};

enum class StepKind { butterfly, split_real, merge_real };

// A butterfly step is one of Stockham's: item j takes values j + r * length / radix, turns them by
// w(span * radix)^(r * (j % span)), and leaves its results `span` apart. With radix 1 it only moves values.
struct Step {
    StepKind kind;
    int axis, length, radix, span;
    int valid;  // inputs from here on are zero
    int kept;   // results from here on are dropped
    int table;
    int first_stage, end_stage;  // applied to its inputs
    bool in_registers;           // its items are the previous step's, so no exchange comes between
    int extents[max_tile_rank];  // of its items
    int order[max_tile_rank];    // of the axes, from the one that runs across neighbouring threads
    Exchange exchange;
};

struct Recipe {
    Precision arithmetic;
    bool wide;  // offsets within a tile, or indices, need 64 bits
    int dims;   // of its KernelArguments
    int threads;
    int least_blocks;  // on a compute unit; left to guess, ptxas spills to fit more
    int parts;         // an exchange moves each value in so many pieces, one after another, to need less shared memory
    int cluster;       // blocks that share a tile
    int block_words;   // in each block's part of the exchange buffer
    int rank;
    TileAxis axes[max_tile_rank];
    PortRecipe in, out;
    int stage_count;  // those after the last step's are applied to its results
    StageRecipe stages[max_stages];
    int step_count;
    Step steps[max_steps];
};

struct AnyLengthArguments {
    KernelArguments<max_dims> common;
    Recipe recipe;
};
static_assert(sizeof(AnyLengthArguments) <= 4096, "the limit for a kernel's parameters");

constexpr int item_count(const Step& step, int rank) {
    int items = 1;
    for (int axis = 0; axis < rank; ++axis) items *= step.extents[axis];
    return items;
}

// Where the first result of butterfly j goes.
SPLITFFT_INLINE int first_result(int span, int radix, int j) { return j + quotient(j, span) * span * (radix - 1); }

// Before the swizzle. `axis` is that of the step that writes.
SPLITFFT_INLINE int exchange_offset(const Exchange& exchange, int axis, int rank, const int* coordinates) {
    int offset = exchange.pad > 0 ? quotient(coordinates[axis], exchange.block) * exchange.pad : 0;
    for (int a = 0; a < rank; ++a) offset += coordinates[a] * exchange.pitches[a];
    return offset;
}

SPLITFFT_INLINE int swizzled(const Exchange& exchange, int offset) {
    return offset ^ (offset >> exchange.swizzle & exchange.swizzle_mask);
}

}  // namespace splitfft
