// The kernels on AVX2, with FMA and F16C.
#include <immintrin.h>

#include "runtime/cpu/simd/kernel_set.h"
#include "runtime/cpu/simd/lane_range.h"

namespace splitfft::cpu {
namespace {

template <class T>
struct Avx2 {
    using Vector [[gnu::vector_size(32)]] = T;
    static constexpr int registers = 16;

    static auto load_whole(const float* from) { return _mm256_loadu_ps(from); }
    static auto load_whole(const double* from) { return _mm256_loadu_pd(from); }
    static auto load_whole(const Half* from) {
        return _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
    }
    static void store_whole(float* to, __m256 value) { _mm256_storeu_ps(to, value); }
    static void store_whole(double* to, __m256d value) { _mm256_storeu_pd(to, value); }
    static void store_whole(Half* to, __m256 value) {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm256_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT));
    }
};

}  // namespace

constinit const InstructionSet avx2 = {"avx2", kernel_set<MaskedByRange<Avx2<float>>>(),
                                       kernel_set<MaskedByRange<Avx2<double>>>()};

}  // namespace splitfft::cpu
