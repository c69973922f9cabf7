// The formulas of the stages around a transform, shared by the GPU kernels and the CPU.
#pragma once

#include "complex.h"
#include "vocabulary.h"

namespace splitfft {

template <class I>
struct Mapped {
    I position;
    bool exists, negated;
};

// Whether a line of a Hermitian axis that was cut `period` ways holds its own mirror image.
template <class I>
SPLITFFT_INLINE bool is_own_mirror(I cofactor, I period) {
    return cofactor == 0 || 2 * cofactor == period;
}

// Of index `start + own`. I is a signed type that holds every number in the map. Where `start` is the same for all
// threads, the values of one thread share the multiplications.
template <class I>
SPLITFFT_INLINE Mapped<I> map_index(const IndexMap& map, I own, bool second_holds = true, I start = 0) {
    const auto holds = [&](const Segment& segment)
                           SPLITFFT_LAMBDA { return own >= I(segment.begin) - start && own < I(segment.end) - start; };
    const auto position = [&](const Segment& segment) SPLITFFT_LAMBDA {
        return I(I(segment.origin) + I(segment.step) * start + I(segment.step) * own);
    };
    const bool in_second = second_holds && holds(map.second);
    return {in_second ? position(map.second) : position(map.first), in_second || holds(map.first),
            in_second ? map.second.negated : map.first.negated};
}

// A real signal is the real part of the transform of one half of its spectrum, doubled. The values that are their own
// mirror images count once, and their imaginary parts not at all.
template <class T, class I>
SPLITFFT_INLINE Complex<T> one_sided(Complex<T> value, I index, I length) {
    return is_own_mirror(index, length) ? Complex<T>{value.re, T{}} : value + value;
}

// Even and odd samples, packed as z = even + i odd, have spectra (Z[k] + conj Z[M - k]) / 2 and
// (Z[k] - conj Z[M - k]) / 2i, which one more butterfly joins. On entry `low` and `high` are Z[k] and Z[(M - k) % M];
// on return, values k and M - k of the real signal's spectrum. `root` is exp(-2 pi i k / 2M).
template <class T, class W>
SPLITFFT_INLINE void split_real(Complex<T>& low, Complex<T>& high, Complex<W> root) {
    const Complex<T> even = low + conjugate(high), odd = (low - conjugate(high)) * root;
    low = scaled(subtract_i(even, odd), 0.5, 0.5);
    high = scaled(add_i(even, odd), 0.5, -0.5);
}

// The other way, and again with the forward sign: from values k and M - k of a Hermitian spectrum to those whose
// transform is the real signal in pairs. For k = 0 the caller clears both imaginary parts, and drops `high`.
template <class T, class W>
SPLITFFT_INLINE void merge_real(Complex<T>& low, Complex<T>& high, Complex<W> root) {
    const Complex<T> even = low + conjugate(high), odd = (low - conjugate(high)) * root;
    low = add_i(even, odd);
    high = conjugate(subtract_i(even, odd));
}

// A two-level table for `length` holds w^k - 1 for k < 2^shift, then w^(k 2^shift).
constexpr int two_level_shift(Index length) {
    int shift = 0;
    while (Index{1} << 2 * shift < length) ++shift;
    return shift;
}

// w^exponent. Keeping the fine factor as its small difference from 1 leaves the product about as exact as one entry.
template <class Entries, class I>
SPLITFFT_INLINE auto two_level_root(const Entries& table, int shift, I exponent) {
    const auto coarse = table[(I{1} << shift) + (exponent >> shift)];
    return coarse + coarse * table[exponent & ((I{1} << shift) - 1)];
}

}  // namespace splitfft
