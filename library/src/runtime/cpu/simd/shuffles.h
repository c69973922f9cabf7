// Permutations of lanes, in forms that compilers turn into single instructions.
#pragma once

#include <utility>

#include "device/complex.h"

namespace splitfft::cpu {

template <class Vector>
constexpr int lanes_of = sizeof(Vector) / sizeof(Scalar<Vector>);

// GCC would load a value again for each use, and loads are scarcer than registers.
template <class Vector>
SPLITFFT_INLINE Vector in_register(Vector value) {
#ifdef __x86_64__
    asm("" : "+v"(value));
#endif
    return value;
}

// Keeps a chain of additions from becoming many pointers, more than there are registers for.
template <class T>
SPLITFFT_INLINE T* opaque(T* pointer) {
    asm("" : "+r"(pointer));
    return pointer;
}

// Lane i of the result is lane source(i) of `a` followed by `b`.
template <class Vector, class Source>
SPLITFFT_INLINE Vector shuffle(Vector a, Vector b, Source) {
    return [&]<int... I>(std::integer_sequence<int, I...>) SPLITFFT_LAMBDA {
#ifdef __clang__
        return __builtin_shufflevector(a, b, Source{}(I)...);
#else
        return __builtin_shuffle(a, b, decltype(a < b){Constant<Source{}(I)>::value...});
#endif
    }(std::make_integer_sequence<int, lanes_of<Vector>>{});
}

template <class Vector>
SPLITFFT_INLINE Vector reverse(Vector a) {
    return shuffle(a, a, [](int i) { return lanes_of<Vector> - 1 - i; });
}

// Every other group of `Group` lanes, from the first [0] or the second [1] on.
template <int Which, int Group = 1, class Vector>
SPLITFFT_INLINE Vector unzip(Vector a, Vector b) {
    return shuffle(a, b, [](int i) { return (i / Group * 2 + Which) * Group + i % Group; });
}

// Within each group of lanes, the low [0] or high [1] halves of both vectors, lane by lane in turn.
template <int Which, int Group, class Vector>
SPLITFFT_INLINE Vector zip(Vector a, Vector b) {
    return shuffle(
        a, b, [](int i) { return i % 2 * lanes_of<Vector> + i / Group * Group + Which * Group / 2 + i % Group / 2; });
}

// First the small squares within 128 bits, where shuffles are cheapest, and then the square of those squares.
template <int Done = 1, class Vector, int Lanes>
SPLITFFT_INLINE void transpose(Vector (&rows)[Lanes]) {
    if constexpr (Done < Lanes) {
        constexpr int group = 16 / sizeof(Scalar<Vector>);
        Vector next[Lanes];
        unrolled<0, Lanes>([&](auto row) SPLITFFT_LAMBDA {
            constexpr int square = decltype(row)::value / group, within = decltype(row)::value % group;
            if constexpr (Done < group) {
                constexpr int from = square * group + within / 2;
                next[row.value] = zip<within % 2, group>(rows[from], rows[from + group / 2]);
            } else {
                constexpr int half = Lanes / group / 2, from = square % half * 2 * group + within;
                next[row.value] = unzip<square / half, group>(rows[from], rows[from + group]);
            }
        });
        unrolled<0, Lanes>([&](auto row) SPLITFFT_LAMBDA { rows[row.value] = next[row.value]; });
        transpose<2 * Done>(rows);
    }
}

}  // namespace splitfft::cpu
