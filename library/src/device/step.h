// The arithmetic and the geometry of one item of a step, for both kinds of kernel.
#pragma once

#include "butterfly.h"
#include "pointwise.h"

namespace splitfft {

// A value's coordinate along the step's axis, as in Point. A value that is `redundant` repeats the item's other one.
struct Position {
    int variable, shift;
    bool redundant;
};

// `j` is the item's coordinate, and `stride` the length over the radix.
SPLITFFT_INLINE Position input_position(StepKind kind, int length, int stride, int j, int r) {
    if (kind == StepKind::butterfly || r == 0) return {j, r * stride, false};
    return {kind == StepKind::split_real && j == 0 ? 0 : length - j, 0, 2 * j == length};
}

// `first` is where a butterfly's first result goes.
SPLITFFT_INLINE Position output_position(StepKind kind, int length, int span, int first, int r) {
    if (kind == StepKind::butterfly || r == 0) return {first, r * span, false};
    const bool beyond = kind == StepKind::merge_real && first == 0;
    return {beyond ? 0 : length - first, 0, beyond || 2 * first == length};
}

// `k` is the item's coordinate modulo the span.
template <int R, class T>
SPLITFFT_INLINE void butterfly_item(Complex<T> (&values)[R], TableView<T> twiddles, int span, int k) {
    if (span > 1) {
        SPLITFFT_UNROLL
        for (int r = 1; r < R; ++r) values[r] = values[r] * twiddles.at(Offset<int>{(r - 1) * span, k});
    }
    butterfly<R>(values);
}

template <class T>
SPLITFFT_INLINE void real_item(StepKind kind, Complex<T> (&values)[2], TableView<T> roots, int length, int j) {
    if (kind == StepKind::split_real) return split_real(values[0], values[1], roots[j]);
    if (2 * j == length) values[1] = values[0];
    if (j == 0) values[0].im = values[1].im = 0;
    merge_real(values[0], values[1], roots[j]);
}

}  // namespace splitfft
