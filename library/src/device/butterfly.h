// The forward transform of a few values in registers, for any radix, in natural order on both sides.
#pragma once

#include "complex.h"
#include "roots.h"

namespace splitfft {

// The first factor of a composite radix: all of one prime's power where there are several primes, since coprime factors
// need no twiddles between them. A prime, and 4, are not split.
constexpr int first_factor(int radix) {
    int prime = 2;
    while (prime < radix && radix % prime != 0) ++prime;
    int power = prime;
    while (radix % (power * prime) == 0) power *= prime;
    if (power < radix) return power;
    return radix % 4 == 0 ? 4 : prime;
}

// a * exp(-2 pi i K / N)
template <int K, int N, class T>
SPLITFFT_INLINE Complex<T> times_root(Complex<T> a) {
    using Turn = Angle<Scalar<T>, K, N>;
    if constexpr (K == 0) {
        return a;
    } else if constexpr (4 * K == N) {
        return {a.im, -a.re};
    } else if constexpr (8 * K == N) {
        return scaled(subtract_i(a, a), Turn::cos, Turn::cos);
    } else if constexpr (8 * K == 3 * N) {
        return scaled(add_i(a, a), Turn::cos, Turn::cos);
    } else {
        return a * Complex<Scalar<T>>{Turn::cos, -Turn::sin};
    }
}

// Terms j and R - j share a cosine and have opposite sines, and so do results k and R - k.
template <int R, class T>
SPLITFFT_INLINE void odd_butterfly(Complex<T> (&v)[R]) {
    constexpr int half = R / 2;
    const Complex<T> first = v[0];
    Complex<T> sums[half], differences[half];
    unrolled<0, half>([&](auto j) SPLITFFT_LAMBDA {
        sums[j.value] = v[j.value + 1] + v[R - 1 - j.value];
        differences[j.value] = v[j.value + 1] - v[R - 1 - j.value];
        v[0] = v[0] + sums[j.value];
    });
    unrolled<1, half + 1>([&](auto result) SPLITFFT_LAMBDA {
        constexpr int k = decltype(result)::value;
        using First = Angle<Scalar<T>, k, R>;
        Complex<T> even = scaled_add(sums[0], First::cos, first), odd = scaled(differences[0], First::sin, First::sin);
        unrolled<1, half>([&](auto j) SPLITFFT_LAMBDA {
            using Turn = Angle<Scalar<T>, (decltype(j)::value + 1) * k % R, R>;
            even = scaled_add(sums[j.value], Turn::cos, even);
            odd = scaled_add(differences[j.value], Turn::sin, odd);
        });
        v[k] = subtract_i(even, odd);
        v[R - k] = add_i(even, odd);
    });
}

template <int R, class T>
SPLITFFT_INLINE void butterfly(Complex<T> (&v)[R]);

// Good and Thomas's index maps where A and B are coprime, else Cooley and Tukey's with twiddles.
template <int A, int B, class T>
SPLITFFT_INLINE void composite_butterfly(Complex<T> (&v)[A * B]) {
    constexpr int radix = A * B;
    constexpr bool coprime = A % B != 0 && B % A != 0;
    Complex<T> rows[A][B];
    unrolled<0, B>([&](auto across) SPLITFFT_LAMBDA {
        constexpr int b = decltype(across)::value;
        Complex<T> column[A];
        unrolled<0, A>([&](auto a)
                           SPLITFFT_LAMBDA { column[a.value] = v[(B * a.value + (coprime ? A : 1) * b) % radix]; });
        butterfly<A>(column);
        unrolled<0, A>([&](auto a) SPLITFFT_LAMBDA {
            rows[a.value][b] = times_root<(coprime ? 0 : decltype(a)::value * b), radix>(column[a.value]);
        });
    });
    unrolled<0, A>([&](auto a) SPLITFFT_LAMBDA { butterfly<B>(rows[a.value]); });
    unrolled<0, radix>([&](auto k)
                           SPLITFFT_LAMBDA { v[k.value] = rows[k.value % A][coprime ? k.value % B : k.value / A]; });
}

template <int R, class T>
SPLITFFT_INLINE void butterfly(Complex<T> (&v)[R]) {
    if constexpr (R == 2) {
        const Complex<T> first = v[0];
        v[0] = first + v[1];
        v[1] = first - v[1];
    } else if constexpr (R == 4) {
        const Complex<T> even_sum = v[0] + v[2], even_difference = v[0] - v[2];
        const Complex<T> odd_sum = v[1] + v[3], odd_difference = v[1] - v[3];
        v[0] = even_sum + odd_sum;
        v[1] = subtract_i(even_difference, odd_difference);
        v[2] = even_sum - odd_sum;
        v[3] = add_i(even_difference, odd_difference);
    } else if constexpr (R > 2 && first_factor(R) == R) {
        odd_butterfly<R>(v);
    } else if constexpr (R > 2) {
        composite_butterfly<first_factor(R), R / first_factor(R)>(v);
    }
}

}  // namespace splitfft
