// Masked loads and stores for instruction sets that have none, or only slow ones.
#pragma once

#include "runtime/cpu/simd/shuffles.h"

namespace splitfft::cpu {

// `Whole` has `Vector`, `registers`, and load_whole() and store_whole(), which take no mask.
template <class Whole>
struct MaskedByRange : Whole {
    using Vector = typename Whole::Vector;
    static constexpr int width = lanes_of<Vector>;
    static constexpr bool has_masks = false;

    struct Range {
        int begin, end;
        bool is_whole;
    };
    static SPLITFFT_INLINE Range mask(int begin, int end) {
        return {begin < 0 ? 0 : begin, end > width ? width : end, begin <= 0 && end >= width};
    }

    template <class Stored>
    static SPLITFFT_INLINE Vector load(const Stored* from, Range range) {
        return __builtin_expect(range.is_whole, true) ? Whole::load_whole(from) : load_some(from, range);
    }
    template <class Stored>
    static SPLITFFT_INLINE void store(Stored* to, Range range, Vector value) {
        __builtin_expect(range.is_whole, true) ? Whole::store_whole(to, value) : store_some(to, range, value);
    }

    template <class Stored>
    static SPLITFFT_INLINE Vector load_some(const Stored* from, Range range) {
        Stored scalars[width]{};
        unrolled<0, width>([&](auto i) SPLITFFT_LAMBDA {
            if (i.value >= range.begin && i.value < range.end) scalars[i.value] = from[i.value];
        });
        return Whole::load_whole(scalars);
    }
    template <class Stored>
    static SPLITFFT_INLINE void store_some(Stored* to, Range range, Vector value) {
        Stored scalars[width];
        Whole::store_whole(scalars, value);
        unrolled<0, width>([&](auto i) SPLITFFT_LAMBDA {
            if (i.value >= range.begin && i.value < range.end) to[i.value] = scalars[i.value];
        });
    }
};

}  // namespace splitfft::cpu
