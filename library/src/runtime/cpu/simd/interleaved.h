// Complex values that lie side by side in memory, to and from one vector for each part.
#pragma once

#include "runtime/cpu/simd/shuffles.h"

namespace splitfft::cpu {

template <class Isa>
class Interleaved {
  public:
    using Vector = typename Isa::Vector;
    static constexpr int width = lanes_of<Vector>;

    // For the lanes in that range.
    SPLITFFT_INLINE Interleaved(int begin, int end)
        : low_(Isa::mask(2 * begin, 2 * end)), high_(Isa::mask(2 * begin - width, 2 * end - width)) {}

    template <class Stored>
    SPLITFFT_INLINE Complex<Vector> load(const Stored* from) const {
        const Vector low = in_register(Isa::load(from, low_)), high = in_register(Isa::load(from + width, high_));
        return {unzip<0>(low, high), unzip<1>(low, high)};
    }
    template <class Stored>
    SPLITFFT_INLINE void store(Stored* to, Complex<Vector> value) const {
        Isa::store(to, low_, zip<0, width>(value.re, value.im));
        Isa::store(to + width, high_, zip<1, width>(value.re, value.im));
    }

  private:
    decltype(Isa::mask(0, 0)) low_, high_;
};

}  // namespace splitfft::cpu
