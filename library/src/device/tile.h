// Where a block's tile lies, and the forms of the values in it.
#pragma once

#include "gpu.h"
#include "recipe.h"

namespace splitfft {

// A value's place in the tile. Along `axis` it is `shift` further on: a constant, kept apart so that it ends up in an
// instruction's offset field or in scalar registers, and the values of an item share one address.
template <int Rank>
struct Point {
    int coordinates[Rank];
    int axis, shift;

    SPLITFFT_INLINE int along(int a) const { return coordinates[a] + (a == axis ? shift : 0); }
};

// A number of elements, in a part that all threads share and a part that is the thread's own.
template <class I>
struct Offset {
    Index shared;
    I own;

    SPLITFFT_INLINE Index total() const { return shared + own; }
    SPLITFFT_INLINE Offset plus(Index elements) const { return {shared + elements, own}; }
    SPLITFFT_INLINE char* address(const void* base, int element_bytes) const {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): one function for loads and stores
        char* start = static_cast<char*>(const_cast<void*>(base)) + shared * element_bytes;
        return start + static_cast<Choose<sizeof(I) == 4, unsigned, Index>>(own * element_bytes);
    }
};

constexpr int all_forms = (1 << form_count) - 1;

template <int Forms, class Body>
SPLITFFT_INLINE void each_form(const Body& body) {
    unrolled<0, form_count>([&](auto form) SPLITFFT_LAMBDA {
        if constexpr ((Forms >> decltype(form)::value & 1) != 0) body(form.value);
    });
}

// I holds any offset within the tile in bytes, and any index.
template <int Rank, class I>
struct Tile {
    Index start[form_count];
    I steps[Rank][form_count];
    int last[Rank];  // the last coordinate that exists

    SPLITFFT_INLINE Offset<I> offset(Form form, const Point<Rank>& point) const {
        Offset<I> sum{start[form], 0};
        unrolled<0, Rank>([&](auto a) SPLITFFT_LAMBDA {
            sum.own += point.coordinates[a.value] * steps[a.value][form];
            if (a.value == point.axis) sum.shared += Index{point.shift} * steps[a.value][form];
        });
        return sum;
    }

    SPLITFFT_INLINE I index(Form form, const Point<Rank>& point) const {
        const Offset<I> sum = offset(form, point);
        return I(sum.shared) + sum.own;
    }

    // Moves along one dimension by what is left of a tile number, and returns the rest of the number. `Forms` has a bit
    // for each form that the kernel reads.
    template <int Forms>
    SPLITFFT_INLINE unsigned advance(const DimArguments& dim, unsigned number, int width, unsigned& position) {
        const auto high = static_cast<unsigned>(static_cast<unsigned long long>(number) * dim.tiles_magic >> 32);
        const unsigned rest = (high + number) >> dim.tiles_shift;
        position = number - rest * dim.tiles;
        each_form<Forms>([&](int form) SPLITFFT_LAMBDA { start[form] += Index{position} * width * dim.forms[form]; });
        return rest;
    }

    // The dimensions that are not the tile's own.
    template <int Forms, class Arguments>
    SPLITFFT_INLINE void place_outer(const Arguments& arguments, unsigned number) {
        unsigned position = 0;
        _Pragma("unroll 1") for (int d = Rank; d < arguments.rank; ++d) number =
            advance<Forms>(arguments.dims[d], number, 1, position);
    }

    template <int Forms>
    SPLITFFT_INLINE unsigned place_axis(int axis, const DimArguments& dim, unsigned number, bool ragged, int width) {
        each_form<Forms>([&](int form) SPLITFFT_LAMBDA { steps[axis][form] = I(dim.forms[form]); });
        last[axis] = width - 1;
        if (!ragged) return number;
        unsigned position = 0;
        number = advance<Forms>(dim, number, width, position);
        if (position + 1 == dim.tiles) last[axis] = static_cast<int>(dim.last_width) - 1;
        return number;
    }
};

}  // namespace splitfft
