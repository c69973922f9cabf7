// Kernels that move runs between memory and a tile.
#pragma once

#include "runtime/cpu/kernels.h"
#include "runtime/cpu/simd/shuffles.h"

namespace splitfft::cpu {

// `Stored` is the scalar in memory. `Parts` is how many of them a point has.
template <class Isa, class Stored, bool Loads>
struct TileMovers {
    using Vector = typename Isa::Vector;
    using T = Scalar<Vector>;
    static constexpr int width = lanes_of<Vector>;

    static SPLITFFT_INLINE Vector& part(std::byte* tile, Slot slot, int which) {
        return reinterpret_cast<Vector*>(tile + slot)[which];
    }

    template <int Parts, bool Reversed>
    static void columns(const Run& given, std::byte* memory, std::byte* tile, int lanes) {
        const Run run = given;
        const T factors[2] = {T(run.factors[0]), T(run.factors[1])};
        const int begin = Reversed ? (width - lanes) * Parts : 0, end = begin + lanes * Parts;
        const auto low_mask = Isa::mask(begin, end), high_mask = Isa::mask(begin - width, end - width);
        const auto ordered = [](Vector lanes) SPLITFFT_LAMBDA { return Reversed ? reverse(lanes) : lanes; };
        auto* point = reinterpret_cast<Stored*>(memory) - (Reversed ? (width - 1) * Parts : 0);
        for (int i = 0; i < run.count; ++i, point += run.point_stride) {
            Vector* parts = &part(tile, run.slots[i], 0);
            if constexpr (Loads && Parts == 1) {
                parts[0] = ordered(Isa::load(point, low_mask)) * factors[0];
            } else if constexpr (Loads) {
                const Vector low = Isa::load(point, low_mask), high = Isa::load(point + width, high_mask);
                parts[0] = ordered(unzip<0>(low, high)) * factors[0];
                parts[1] = ordered(unzip<1>(low, high)) * factors[1];
            } else if constexpr (Parts == 1) {
                Isa::store(point, low_mask, ordered(parts[0] * factors[0]));
            } else {
                const Vector re = ordered(parts[0] * factors[0]), im = ordered(parts[1] * factors[1]);
                Isa::store(point, low_mask, zip<0, width>(re, im));
                Isa::store(point + width, high_mask, zip<1, width>(re, im));
            }
        }
    }

    // One square: up to `width` scalars of each lane.
    template <int Parts, bool Whole>
    static SPLITFFT_INLINE void square(const Run& run, Stored* row, std::byte* tile, const Slot* slots, int lanes,
                                       int scalars, const T (&factors)[2]) {
        const auto mask = Isa::mask(0, Whole ? width : scalars);
        const auto in_tile = [&](int i) SPLITFFT_LAMBDA -> Vector& {
            return part(tile, slots[Index{i / Parts} * run.slot_step], i % Parts);
        };
        Vector vectors[width];
        unrolled<0, width>([&](auto i) SPLITFFT_LAMBDA {
            if constexpr (Loads) {
                vectors[i.value] = Whole || i.value < lanes ? Isa::load(row, mask) : Vector{};
                row += run.lane_stride;
            } else {
                vectors[i.value] = Whole || i.value < scalars ? in_tile(i.value) * factors[i.value % Parts] : Vector{};
            }
        });
        transpose(vectors);
        unrolled<0, width>([&](auto i) SPLITFFT_LAMBDA {
            if constexpr (Loads) {
                if (Whole || i.value < scalars) in_tile(i.value) = vectors[i.value] * factors[i.value % Parts];
            } else {
                if (Whole || i.value < lanes) Isa::store(row, mask, vectors[i.value]);
                row += run.lane_stride;
            }
        });
    }

    template <int Parts>
    static void rows(const Run& given, std::byte* memory, std::byte* tile, int lanes) {
        const Run run = given;
        const T factors[2] = {T(run.factors[0]), T(run.factors[1])};
        auto* row = reinterpret_cast<Stored*>(memory);
        const Slot* slots = run.slots;
        for (int left = run.count * Parts; left > 0; left -= width, row += width) {
            if (left >= width && lanes == width)
                square<Parts, true>(run, row, tile, slots, lanes, left, factors);
            else
                square<Parts, false>(run, row, tile, slots, lanes, left, factors);
            slots += Index{width / Parts} * run.slot_step;
        }
    }

    static void strided(const Run& given, std::byte* memory, std::byte* tile, int lanes) {
        const Run run = given;
        const T factor = T(run.factors[0]);
        const auto mask = Isa::mask(0, width);
        auto* point = reinterpret_cast<Stored*>(memory);
        for (int i = 0; i < run.count; ++i, point += run.point_stride) {
            Stored scalars[width]{};
            if constexpr (!Loads) Isa::store(scalars, mask, part(tile, run.slots[i], 0) * factor);
            const auto move_lanes = [&](int count) SPLITFFT_LAMBDA {
                unrolled<0, width>([&](auto lane) SPLITFFT_LAMBDA {
                    Stored &far = point[lane.value * run.lane_stride], &near = scalars[lane.value];
                    if (lane.value < count) (Loads ? near : far) = Loads ? far : near;
                });
            };
            lanes == width ? move_lanes(width) : move_lanes(lanes);
            if constexpr (Loads) part(tile, run.slots[i], 0) = Isa::load(scalars, mask) * factor;
        }
    }

    static void clear(const Run& run, std::byte*, std::byte* tile, int) {
        for (int i = 0; i < run.count; ++i) part(tile, run.slots[i], 0) = Vector{};
    }

    static constexpr Movers all() {
        return {
            {columns<1, false>, columns<2, false>}, {columns<1, true>, columns<2, true>}, {rows<1>, rows<2>}, strided};
    }
};

}  // namespace splitfft::cpu
