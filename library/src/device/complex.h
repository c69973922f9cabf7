// Complex arithmetic on scalars, or on SIMD vectors that hold one value a lane.
#pragma once

#include "portable.h"

namespace splitfft {

template <class T>
struct Complex {
    T re, im;
};

template <class T, class = void>
struct ScalarOf {
    using Type = T;
};
template <class T>
struct ScalarOf<T, decltype(void(T{}[0]))> {
    using Type = decltype(+T{}[0]);
};
template <class T>
using Scalar = typename ScalarOf<T>::Type;

// a * b + c. NVRTC leaves most fusing to ptxas, which would make PTX and cubins round differently.
template <class T, class W>
SPLITFFT_INLINE T multiply_add(T a, W b, T c) {
#if defined(__CUDACC__) && !defined(__HIP__)
    return fma(a, b, c);
#else
    return a * b + c;
#endif
}

template <class T>
SPLITFFT_INLINE Complex<T> operator+(Complex<T> a, Complex<T> b) {
    return {a.re + b.re, a.im + b.im};
}
template <class T>
SPLITFFT_INLINE Complex<T> operator-(Complex<T> a, Complex<T> b) {
    return {a.re - b.re, a.im - b.im};
}
// a + i b
template <class T>
SPLITFFT_INLINE Complex<T> add_i(Complex<T> a, Complex<T> b) {
    return {a.re - b.im, a.im + b.re};
}
// a - i b
template <class T>
SPLITFFT_INLINE Complex<T> subtract_i(Complex<T> a, Complex<T> b) {
    return {a.re + b.im, a.im - b.re};
}
template <class T>
SPLITFFT_INLINE Complex<T> conjugate(Complex<T> a) {
    return {a.re, -a.im};
}
// Each part times its own factor.
template <class T>
SPLITFFT_INLINE Complex<T> scaled(Complex<T> a, Scalar<T> of_re, Scalar<T> of_im) {
    return {a.re * of_re, a.im * of_im};
}
// a * factor + b
template <class T>
SPLITFFT_INLINE Complex<T> scaled_add(Complex<T> a, Scalar<T> factor, Complex<T> b) {
    return {multiply_add(a.re, factor, b.re), multiply_add(a.im, factor, b.im)};
}
// W is T or its scalar.
template <class T, class W>
SPLITFFT_INLINE Complex<T> operator*(Complex<T> a, Complex<W> w) {
    return {multiply_add(a.re, w.re, -(a.im * w.im)), multiply_add(a.im, w.re, a.re * w.im)};
}

// These processors reach their full rate only on pairs of floats, and swap a pair's halves for free. Left to itself the
// compiler pairs unrelated values and spends the gain on moves.
#if defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || defined(__gfx950__)
#if __has_builtin(__builtin_elementwise_fma)
using FloatPair = float __attribute__((ext_vector_type(2)));
SPLITFFT_INLINE FloatPair packed(Complex<float> a) { return {a.re, a.im}; }
SPLITFFT_INLINE Complex<float> unpacked(FloatPair a) { return {a.x, a.y}; }

SPLITFFT_INLINE Complex<float> operator+(Complex<float> a, Complex<float> b) { return unpacked(packed(a) + packed(b)); }
SPLITFFT_INLINE Complex<float> operator-(Complex<float> a, Complex<float> b) { return unpacked(packed(a) - packed(b)); }
SPLITFFT_INLINE Complex<float> add_i(Complex<float> a, Complex<float> b) {
    return unpacked(__builtin_elementwise_fma(packed(b).yx, FloatPair{-1, 1}, packed(a)));
}
SPLITFFT_INLINE Complex<float> subtract_i(Complex<float> a, Complex<float> b) {
    return unpacked(__builtin_elementwise_fma(packed(b).yx, FloatPair{1, -1}, packed(a)));
}
SPLITFFT_INLINE Complex<float> scaled(Complex<float> a, float of_re, float of_im) {
    return unpacked(packed(a) * FloatPair{of_re, of_im});
}
SPLITFFT_INLINE Complex<float> scaled_add(Complex<float> a, float factor, Complex<float> b) {
    return unpacked(packed(a) * factor + packed(b));
}
SPLITFFT_INLINE Complex<float> operator*(Complex<float> a, Complex<float> w) {
    const FloatPair crossed = packed(a).yx * (FloatPair{-1, 1} * w.im);
    return unpacked(__builtin_elementwise_fma(packed(a), FloatPair{w.re, w.re}, crossed));
}
#endif
#endif

}  // namespace splitfft
