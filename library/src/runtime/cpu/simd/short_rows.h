// The kernel for rows that are one butterfly each. It needs no tile, so it reads and writes memory in one steady
// stream.
#pragma once

#include "device/butterfly.h"
#include "runtime/cpu/kernels.h"
#include "runtime/cpu/simd/shuffles.h"

namespace splitfft::cpu {

// Sees the same `Span` lanes of all the vectors as one array, of rows that are `Count` units long, and transposes it or
// undoes that. Each round interleaves the array's halves, which doubles every index modulo the last.
template <bool Undo, int Unit, int Span, int Done = Unit, class Vector, int Count>
SPLITFFT_INLINE void riffle(Vector (&vectors)[Count]) {
    if constexpr (Done < Span) {
        Vector next[Count];
        unrolled<0, Count>([&](auto which) SPLITFFT_LAMBDA {
            constexpr int j = decltype(which)::value, half = Span / Unit / 2;
            constexpr int a = Undo ? 2 * j % Count : j / 2, b = Undo ? (2 * j + 1) % Count : (j + Count) / 2;
            next[j] = shuffle(vectors[a], vectors[b], [](int i) {
                const int unit = i % Span / Unit, from_b = Undo ? unit / half : unit % 2;
                const int source =
                    Undo ? unit % half * 2 + (2 * j + from_b) / Count : (j + from_b * Count) % 2 * half + unit / 2;
                return from_b * lanes_of<Vector> + i / Span * Span + source * Unit + i % Unit;
            });
        });
        unrolled<0, Count>([&](auto j) SPLITFFT_LAMBDA { vectors[j.value] = next[j.value]; });
        riffle<Undo, Unit, Span, 2 * Done>(vectors);
    }
}

// The real [0] or imaginary [1] parts of both vectors, in the order that zip<>() within 128 bits puts back.
template <int Which, class Vector>
SPLITFFT_INLINE Vector parts_of(Vector a, Vector b) {
    constexpr int group = 16 / sizeof(Scalar<Vector>), half = group / 2;
    return shuffle(a, b,
                   [](int i) { return i / half % 2 * lanes_of<Vector> + i / group * group + i % half * 2 + Which; });
}

template <class Isa, int R>
void short_rows(const ShortRows& rows, const std::byte* source, std::byte* destination, int groups) {
    using Vector = typename Isa::Vector;
    using T = Scalar<Vector>;
    constexpr int width = lanes_of<Vector>, group_bytes = 2 * R * sizeof(Vector), cache_line = 64, ahead = 4096;
    // Shuffles are cheapest if they move whole blocks of 128 bits, or stay within them.
    constexpr int block = 16 / sizeof(T);
    const T sign = T(rows.input_sign), re = T(rows.output_factors[0]), im = T(rows.output_factors[1]);
    const auto all = Isa::mask(0, width);
    for (; groups > 0; --groups, source += group_bytes, destination += group_bytes) {
        // The compiler orders a group's accesses as it likes, which hides the stream from the hardware.
        for (int line = ahead; rows.prefetches && line < ahead + group_bytes; line += cache_line)
            __builtin_prefetch(source + line), __builtin_prefetch(destination + line, 1);
        Vector halves[2][R];  // each has half of the group's rows
        unrolled<0, 2>([&](auto h) SPLITFFT_LAMBDA {
            const T* from = reinterpret_cast<const T*>(source) + h.value * R * width;
            unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA {
                halves[h.value][r.value] = in_register(Isa::load(from + r.value * width, all));
            });
            riffle<false, block, width>(halves[h.value]);
            riffle<false, 2, block>(halves[h.value]);
        });
        Complex<Vector> values[R];
        unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA {
            const Vector a = halves[0][r.value], b = halves[1][r.value];
            values[r.value] = {parts_of<0>(a, b), parts_of<1>(a, b) * sign};
        });
        butterfly<R>(values);
        unrolled<0, 2>([&](auto h) SPLITFFT_LAMBDA {
            unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA {
                halves[h.value][r.value] =
                    zip<decltype(h)::value, block>(values[r.value].re * re, values[r.value].im * im);
            });
            riffle<true, 2, block>(halves[h.value]);
            riffle<true, block, width>(halves[h.value]);
            T* to = reinterpret_cast<T*>(destination) + h.value * R * width;
            unrolled<0, R>([&](auto r)
                               SPLITFFT_LAMBDA { Isa::store(to + r.value * width, all, halves[h.value][r.value]); });
        });
    }
}

}  // namespace splitfft::cpu
