// All the kernels of one instruction set. An `Isa` has:
// - `Vector`, and the number of `registers` that hold one;
// - mask(begin, end), for those of the lanes in that range that exist;
// - load(pointer, mask) and store(pointer, mask, vector), unaligned, which touch no memory outside the mask. Those of
//   single precision also take pointers to Half.
#pragma once

#include "runtime/cpu/simd/arithmetic.h"
#include "runtime/cpu/simd/movers.h"

namespace splitfft::cpu {

template <class Isa>
consteval Kernels kernel_set() {
    using Tile = TileArithmetic<Isa>;
    using Vector = typename Isa::Vector;
    using T = Scalar<Vector>;
    Kernels kernels{
        .lanes = lanes_of<Vector>,
        .vector_bytes = sizeof(Vector),
        .odd_butterflies = {Tile::template odd_butterflies<false>, Tile::template odd_butterflies<true>},
        .split_real = Tile::template real_pairs<true>,
        .merge_real = Tile::template real_pairs<false>,
        .multiply = {Tile::template multiply<Complex<T>>, Tile::template multiply<Complex<Vector>>},
        .scale_parts = {Tile::template scale_parts<Complex<T>>, Tile::template scale_parts<Complex<Vector>>},
        .clear = TileMovers<Isa, T, true>::clear,
        .loads = {TileMovers<Isa, T, true>::all()},
        .stores = {TileMovers<Isa, T, false>::all()},
    };
    [&]<int... I>(std::integer_sequence<int, I...>) {
        ((kernels.butterflies[0][I + 2] = Tile::template butterflies<I + 2, false>), ...);
        ((kernels.butterflies[1][I + 2] = Tile::template butterflies<I + 2, true>), ...);
    }(std::make_integer_sequence<int, largest_unrolled_radix - 1>{});
    if constexpr (sizeof(T) == sizeof(float)) {
        kernels.loads[1] = TileMovers<Isa, Half, true>::all();
        kernels.stores[1] = TileMovers<Isa, Half, false>::all();
    }
    return kernels;
}

}  // namespace splitfft::cpu
