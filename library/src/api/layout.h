// Where the elements of a problem's sides lie: packed defaults, the limits, and outputs that overlap.
#pragma once

#include <cstddef>

#include "plan/problem.h"

namespace splitfft {

// The elements that an axis takes up in a packed array. In place, the rows of real data have room for their spectra.
Index packed_extent(const Problem& problem, End end, std::size_t axis);

// The stride that packs an axis after all those before it, whose strides must be set. Saturates.
std::size_t packed_stride(const Problem& problem, End end, std::size_t axis);

// Refuses a stride that reaches past max_span. Along an axis of one element any stride will do.
void set_stride(Problem& problem, End end, std::size_t axis, std::size_t stride);

// Refuses sides that reach past max_span, and output elements that share an address where that is cheap to see.
void check_layout(const Problem& problem);

}  // namespace splitfft
