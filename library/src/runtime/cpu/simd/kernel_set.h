// All the kernels of one instruction set. An `Isa` has:
// - `Vector`, and the number of `registers` that hold one;
// - mask(begin, end), for those of the lanes in that range that exist, and `has_masks` if masks cost nothing;
// - load(pointer, mask) and store(pointer, mask, vector), unaligned, which touch no memory outside the mask. Those of
//   single precision also take pointers to Half.
#pragma once

#include "runtime/cpu/simd/arithmetic.h"
#include "runtime/cpu/simd/movers.h"
#include "runtime/cpu/simd/short_rows.h"

namespace splitfft::cpu {

template <class Isa, auto OnGroup>
constexpr Arithmetic kernel = TileArithmetic<Isa>::template kernel<OnGroup>;

template <class Isa, int R = 2>
consteval void add_butterflies(Kernels& kernels) {
    using Tile = TileArithmetic<Isa>;
    auto& [plain, twiddled] = kernels.butterflies[R];
    plain[0][0] = kernel<Isa, Tile::template butterflies<R, false, false, false>>;
    twiddled[0][0] = kernel<Isa, Tile::template butterflies<R, true, false, false>>;
    kernels.short_rows[R] = short_rows<Isa, R>;
    // Narrow vectors are bound by arithmetic, and would gain too little for three times the code.
    if constexpr (sizeof(typename Isa::Vector) > 16) {
        plain[0][1] = kernel<Isa, Tile::template butterflies<R, false, false, true>>;
        plain[1][0] = kernel<Isa, Tile::template butterflies<R, false, true, false>>;
        plain[1][1] = kernel<Isa, Tile::template butterflies<R, false, true, true>>;
        twiddled[0][1] = kernel<Isa, Tile::template butterflies<R, true, false, true>>;
    }
    if constexpr (R < largest_unrolled_radix) add_butterflies<Isa, R + 1>(kernels);
}

template <class Isa>
consteval Kernels kernel_set() {
    using Tile = TileArithmetic<Isa>;
    using Vector = typename Isa::Vector;
    using T = Scalar<Vector>;
    Kernels kernels{
        .lanes = lanes_of<Vector>,
        .vector_bytes = sizeof(Vector),
        .has_masks = Isa::has_masks,
        .odd_butterflies = {kernel<Isa, Tile::template odd_butterflies<false>>,
                            kernel<Isa, Tile::template odd_butterflies<true>>},
        .split_real = kernel<Isa, Tile::template real_pairs<true>>,
        .merge_real = kernel<Isa, Tile::template real_pairs<false>>,
        .multiply = {kernel<Isa, Tile::template multiply<Complex<T>>>,
                     kernel<Isa, Tile::template multiply<Complex<Vector>>>},
        .multiply_by_product = kernel<Isa, Tile::multiply_by_product>,
        .scale_parts = {kernel<Isa, Tile::template scale_parts<Complex<T>>>,
                        kernel<Isa, Tile::template scale_parts<Complex<Vector>>>},
        .zero = kernel<Isa, Tile::zero>,
        .clear = TileMovers<Isa, T, true>::template overwrite<false>,
        .negate = TileMovers<Isa, T, true>::template overwrite<true>,
        .loads = {TileMovers<Isa, T, true>::all()},
        .stores = {TileMovers<Isa, T, false>::all()},
    };
    add_butterflies<Isa>(kernels);
    if constexpr (sizeof(T) == sizeof(float)) {
        kernels.loads[1] = TileMovers<Isa, Half, true>::all();
        kernels.stores[1] = TileMovers<Isa, Half, false>::all();
    }
    return kernels;
}

}  // namespace splitfft::cpu
