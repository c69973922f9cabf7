// Kernels that move runs between memory and a tile.
#pragma once

#include "runtime/cpu/kernels.h"
#include "runtime/cpu/simd/interleaved.h"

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

    // One point of one group.
    template <int Parts, bool Reversed>
    static SPLITFFT_INLINE void column(Stored* point, Vector* parts, int lanes, const T (&factors)[2]) {
        const int begin = Reversed ? width - lanes : 0, end = begin + lanes;
        const auto ordered = [](Vector vector) SPLITFFT_LAMBDA { return Reversed ? reverse(vector) : vector; };
        if constexpr (Loads && Parts == 1) {
            parts[0] = ordered(Isa::load(point, Isa::mask(begin, end))) * factors[0];
        } else if constexpr (Loads) {
            const Complex<Vector> value = Interleaved<Isa>(begin, end).load(point);
            parts[0] = ordered(value.re) * factors[0];
            parts[1] = ordered(value.im) * factors[1];
        } else if constexpr (Parts == 1) {
            Isa::store(point, Isa::mask(begin, end), ordered(parts[0] * factors[0]));
        } else {
            Interleaved<Isa>(begin, end).store(point, {ordered(parts[0] * factors[0]), ordered(parts[1] * factors[1])});
        }
    }

    // Point by point across all the whole groups, for long runs in memory.
    template <int Parts, bool Reversed>
    static void columns(const Run& given, std::byte* memory, std::byte* tile, int lanes) {
        const Run run = given;
        const T factors[2] = {T(run.factors[0]), T(run.factors[1])};
        auto* first = reinterpret_cast<Stored*>(memory) - (Reversed ? (width - 1) * Parts : 0);
        const auto move = [&](Index begin, Index end, int lanes_each) SPLITFFT_LAMBDA {
            for (int i = 0; i < run.count; ++i)
                for (Index group = begin; group < end; ++group)
                    column<Parts, Reversed>(first + i * run.point_stride + group * (Reversed ? -width : width) * Parts,
                                            &part(tile + group * run.group_bytes, run.slots[i], 0), lanes_each,
                                            factors);
        };
        const int whole = lanes / width;
        if (whole == 1) move(0, 1, width);
        if (whole > 1) move(0, whole, width);
        if (lanes % width > 0) move(whole, whole + 1, lanes % width);
    }

    // Calls body(first scalar, slots, lanes) for each group.
    template <class Body>
    static SPLITFFT_INLINE void by_groups(const Run& run, std::byte* memory, std::byte* tile, int lanes,
                                          const Body& body) {
        auto* first = reinterpret_cast<Stored*>(memory);
        for (; lanes > 0; lanes -= width, first += width * run.lane_stride, tile += run.group_bytes)
            body(first, tile, lanes < width ? lanes : width);
    }

    // One square: up to `width` scalars of each lane.
    template <int Parts, bool Whole>
    static SPLITFFT_INLINE void square(const Run& run, Stored* row, std::byte* tile, const Slot* slots, int lanes,
                                       int scalars, const T (&factors)[2]) {
        const auto mask = Isa::mask(0, Whole ? width : scalars);
        Vector* parts = nullptr;
        // Called for each scalar in turn.
        const auto in_tile = [&](int i) SPLITFFT_LAMBDA -> Vector& {
            if (i % Parts == 0) parts = &part(tile, *slots, 0), slots = opaque(slots + run.slot_step);
            return parts[i % Parts];
        };
        Vector vectors[width];
        unrolled<0, width>([&](auto i) SPLITFFT_LAMBDA {
            if constexpr (Loads) {
                vectors[i.value] = Whole || i.value < lanes ? in_register(Isa::load(row, mask)) : Vector{};
                row = opaque(row + run.lane_stride);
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
                row = opaque(row + run.lane_stride);
            }
        });
    }

    template <int Parts>
    static void rows(const Run& given, std::byte* memory, std::byte* tile, int all_lanes) {
        const Run run = given;
        const T factors[2] = {T(run.factors[0]), T(run.factors[1])};
        by_groups(run, memory, tile, all_lanes, [&](Stored* row, std::byte* group, int lanes) SPLITFFT_LAMBDA {
            const Slot* slots = run.slots;
            for (int left = run.count * Parts; left > 0; left -= width, row += width) {
                if (left >= width && lanes == width)
                    square<Parts, true>(run, row, group, slots, lanes, left, factors);
                else
                    square<Parts, false>(run, row, group, slots, lanes, left, factors);
                slots += Index{width / Parts} * run.slot_step;
            }
        });
    }

    static void strided(const Run& given, std::byte* memory, std::byte* tile, int all_lanes) {
        const Run run = given;
        const T factor = T(run.factors[0]);
        const auto mask = Isa::mask(0, width);
        by_groups(run, memory, tile, all_lanes, [&](Stored* point, std::byte* group, int lanes) SPLITFFT_LAMBDA {
            for (int i = 0; i < run.count; ++i, point += run.point_stride) {
                Stored scalars[width]{};
                if constexpr (!Loads) Isa::store(scalars, mask, part(group, run.slots[i], 0) * factor);
                const auto move_lanes = [&](int count) SPLITFFT_LAMBDA {
                    unrolled<0, width>([&](auto lane) SPLITFFT_LAMBDA {
                        Stored &far = point[lane.value * run.lane_stride], &near = scalars[lane.value];
                        if (lane.value < count) (Loads ? near : far) = Loads ? far : near;
                    });
                };
                lanes == width ? move_lanes(width) : move_lanes(lanes);
                if constexpr (Loads) part(group, run.slots[i], 0) = Isa::load(scalars, mask) * factor;
            }
        });
    }

    static void clear(const Run& given, std::byte* memory, std::byte* tile, int lanes) {
        const Run run = given;
        by_groups(run, memory, tile, lanes, [&](Stored*, std::byte* group, int) SPLITFFT_LAMBDA {
            for (int i = 0; i < run.count; ++i) part(group, run.slots[i], 0) = Vector{};
        });
    }

    static constexpr Movers all() {
        return {
            {columns<1, false>, columns<2, false>}, {columns<1, true>, columns<2, true>}, {rows<1>, rows<2>}, strided};
    }
};

}  // namespace splitfft::cpu
