// What a kernel is told at run time: where the data is, and how it is laid out.
#pragma once

#include "vocabulary.h"

namespace splitfft {

constexpr int max_dims = 14, max_tables = 16;

// The executor fills these in.
struct PortPointers {
    void* planes[2];  // the same pointer twice, unless the data is planar
    void* callback;
    void* callback_data;
};

struct PortArguments {
    PortPointers pointers;
    Index offsets[2];
    IndexMap maps[2];  // with the stride multiplied in
    Index mirror_period;
    double factors[2];  // of the real and imaginary parts: the scale, and the sign that conjugates
};

struct DimArguments {
    Index forms[form_count];
    unsigned tiles;                     // along this dimension
    unsigned last_width;                // of the last tile
    unsigned tiles_magic, tiles_shift;  // divide by `tiles`
};

// A kernel with few dimensions takes a prefix of this, which is quicker to launch.
template <int Dims>
struct KernelArguments {
    PortArguments in, out;
    const void* tables[max_tables];
    const void* filter;
    Index stage_numbers[8];
    unsigned first_block;  // of this launch, where the grid is too large for one
    int rank;
    DimArguments dims[Dims];
};

}  // namespace splitfft
