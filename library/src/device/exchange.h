// Handing values from one step's threads to the next's through shared memory.
#pragma once

#include "tile.h"

namespace splitfft {

// The shared memory that step S of kernel K writes.
template <class K, int S, class Word>
struct ExchangeBuffer : SharedWords<Word, K::recipe.cluster, K::recipe.block_words> {
    template <int Rank>
    static SPLITFFT_INLINE Word& word(const Point<Rank>& point) {
        constexpr Exchange exchange = K::recipe.steps[S].exchange;
        constexpr int axis = K::recipe.steps[S].axis;
        const int own = exchange_offset(exchange, axis, Rank, point.coordinates);
        // The shift can be taken apart because it never carries from one padded block into the next.
        const int shift = point.shift * exchange.pitches[point.axis] +
                          (exchange.pad > 0 ? point.shift / exchange.block * exchange.pad : 0);
        if constexpr (exchange.swizzle_mask == 0 && K::recipe.cluster == 1)
            return (&ExchangeBuffer::at(own))[shift];
        else
            return ExchangeBuffer::at(swizzled(exchange, own + shift));
    }
};

// A complex value as `Parts` words.
template <class T, int Parts>
struct Pieces {
    using Word = Choose<Parts == 1, Pair<T>, Choose<Parts == 2, T, unsigned>>;
    Word words[Parts];

    static SPLITFFT_INLINE Word piece(Complex<T> value, int part) {
        if constexpr (Parts == 1)
            return Word{value.re, value.im};
        else if constexpr (Parts == 2)
            return part == 0 ? value.re : value.im;
        else
            return unsigned(same_bits<unsigned long long>(part < 2 ? value.re : value.im) >> part % 2 * 32);
    }

    SPLITFFT_INLINE Complex<T> whole() const {
        if constexpr (Parts == 1) {
            return {words[0].x, words[0].y};
        } else if constexpr (Parts == 2) {
            return {words[0], words[1]};
        } else {
            using Bits = unsigned long long;
            return {same_bits<T>(Bits{words[1]} << 32 | words[0]), same_bits<T>(Bits{words[3]} << 32 | words[2])};
        }
    }
};

}  // namespace splitfft
