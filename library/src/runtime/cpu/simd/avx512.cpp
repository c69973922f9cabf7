// The kernels on AVX-512 (F, DQ, BW and VL).
#include <immintrin.h>

#include "runtime/cpu/simd/kernel_set.h"

namespace splitfft::cpu {
namespace {

template <class T>
struct Avx512 {
    using Vector [[gnu::vector_size(64)]] = T;
    static constexpr int registers = 32;
    static constexpr bool has_masks = true;

    static unsigned mask(int begin, int end) {
        const auto below = [](int lane) { return lane <= 0 ? 0 : lane >= 16 ? 0xffff : (1U << lane) - 1; };
        return below(end) & ~below(begin);
    }
    static auto load(const float* from, unsigned mask) { return _mm512_maskz_loadu_ps(mask, from); }
    static auto load(const double* from, unsigned mask) { return _mm512_maskz_loadu_pd(mask, from); }
    static auto load(const Half* from, unsigned mask) {
        return _mm512_maskz_cvtph_ps(mask, _mm256_maskz_loadu_epi16(mask, from));
    }
    static void store(float* to, unsigned mask, __m512 value) { _mm512_mask_storeu_ps(to, mask, value); }
    static void store(double* to, unsigned mask, __m512d value) { _mm512_mask_storeu_pd(to, mask, value); }
    static void store(Half* to, unsigned mask, __m512 value) {
        _mm256_mask_storeu_epi16(to, mask, _mm512_maskz_cvtps_ph(mask, value, _MM_FROUND_TO_NEAREST_INT));
    }
};

}  // namespace

constinit const InstructionSet avx512 = {"avx512", kernel_set<Avx512<float>>(), kernel_set<Avx512<double>>()};

}  // namespace splitfft::cpu
