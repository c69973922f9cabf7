// The few words that differ between hipRTC or clang, NVRTC, and a host compiler.
#pragma once

#if defined(__HIP__)
#define SPLITFFT_INLINE __attribute__((device, always_inline)) inline
#define SPLITFFT_LAMBDA __attribute__((always_inline))
#elif defined(__CUDACC__)
#define SPLITFFT_INLINE __device__ __forceinline__
#define SPLITFFT_LAMBDA
#else
#define SPLITFFT_INLINE __attribute__((always_inline)) inline
#define SPLITFFT_LAMBDA __attribute__((always_inline))
#endif

namespace splitfft {

// Of a number below 2^19 that is not negative, by a constant.
SPLITFFT_INLINE int quotient(int number, int divisor) {
#if defined(__CUDACC__) && !defined(__HIP__)
    // Knowing that the number is small, NVRTC would divide in 16 bits, which takes three times the instructions.
    if ((divisor & (divisor - 1)) != 0 && divisor < 1 << 13) return int(__umulhi(number, 0xffffffffU / divisor + 1));
#endif
    return static_cast<int>(static_cast<unsigned>(number) / static_cast<unsigned>(divisor));
}

template <int Value>
struct Constant {
    static constexpr int value = Value;
};

template <int... Numbers>
struct Sequence {
    template <int Begin, class Body>
    static SPLITFFT_INLINE void each(const Body& body) {
        (body(Constant<Begin + Numbers>{}), ...);
    }
};
template <int Count, int... Numbers>
struct Counting : Counting<Count - 1, Count - 1, Numbers...> {};
template <int... Numbers>
struct Counting<0, Numbers...> : Sequence<Numbers...> {};

// Calls body(Constant<I>) for each I in [Begin, End), so that the index can be a template argument.
template <int Begin, int End, class Body>
SPLITFFT_INLINE void unrolled(const Body& body) {
    if constexpr (End > Begin) Counting<End - Begin>::template each<Begin>(body);
}

}  // namespace splitfft
