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

    // Several squares through a buffer, so that each row is written for some cache lines on end.
    static constexpr int stretch = 256 / sizeof(Vector);
    template <int Parts>
    static SPLITFFT_INLINE void store_stretch(const Run& run, Stored* row, std::byte* tile, const Slot* slots,
                                              const T (&factors)[2]) {
        alignas(Vector) T buffer[width][stretch * width];
        const Run buffered{.lane_stride = stretch * width, .slot_step = run.slot_step};
        for (int i = 0; i < stretch * width; i += width)
            TileMovers<Isa, T, false>::template square<Parts, true>(
                buffered, &buffer[0][i], tile, slots + Index{i / Parts} * run.slot_step, width, width, factors);
        const auto all = Isa::mask(0, width);
        for (int lane = 0; lane < width; ++lane, row += run.lane_stride)
            unrolled<0, stretch>([&](auto i) SPLITFFT_LAMBDA {
                Isa::store(row + i.value * width, all, Isa::load(&buffer[lane][i.value * width], all));
            });
    }

    template <int Parts>
    static void rows(const Run& given, std::byte* memory, std::byte* tile, int all_lanes) {
        const Run run = given;
        const T factors[2] = {T(run.factors[0]), T(run.factors[1])};
        // Rows that are about whole pages apart fall in one cache set, which cannot hold a line of each.
        constexpr Index page = 4096, margin = 32;
        const bool share_a_set = (run.lane_stride * Index{sizeof(Stored)} + margin) % page <= 2 * margin;

        by_groups(run, memory, tile, all_lanes, [&](Stored* row, std::byte* group, int lanes) SPLITFFT_LAMBDA {
            const Slot* slots = run.slots;
            for (int left = run.count * Parts, done = 0; left > 0; left -= done, row += done) {
                done = !Loads && share_a_set && left >= stretch * width && lanes == width ? stretch * width : width;
                if (done > width)
                    store_stretch<Parts>(run, row, group, slots, factors);
                else if (left >= width && lanes == width)
                    square<Parts, true>(run, row, group, slots, lanes, left, factors);
                else
                    square<Parts, false>(run, row, group, slots, lanes, left, factors);
                slots += Index{done / Parts} * run.slot_step;
            }
        });
    }

    // A few points at a time, through a buffer that holds them as columns.
    template <int Parts>
    static void strided(const Run& given, std::byte* memory, std::byte* tile, int all_lanes) {
        constexpr int block = 8;
        const Run run = given;
        const T factors[2] = {T(run.factors[0]), T(run.factors[1])};
        by_groups(run, memory, tile, all_lanes, [&](Stored* first, std::byte* group, int lanes) SPLITFFT_LAMBDA {
            alignas(Vector) Stored buffer[block][width * Parts]{};
            const auto move_block = [&](int start, int count) SPLITFFT_LAMBDA {
                for (int i = 0; i < count && !Loads; ++i)
                    column<Parts, false>(buffer[i], &part(group, run.slots[start + i], 0), width, factors);
                for (int lane = 0; lane < lanes; ++lane) {
                    Stored* far = first + start * run.point_stride + lane * run.lane_stride;
#pragma GCC unroll 8
                    for (int i = 0; i < count; ++i, far = opaque(far + run.point_stride)) {
                        Stored* near = &buffer[i][lane * Parts];
                        __builtin_memcpy(Loads ? near : far, Loads ? far : near, Parts * sizeof(Stored));
                    }
                }
                for (int i = 0; i < count && Loads; ++i)
                    column<Parts, false>(buffer[i], &part(group, run.slots[start + i], 0), width, factors);
            };
            int start = 0;
            for (; start + block <= run.count; start += block) move_block(start, block);
            for (; start < run.count; ++start) move_block(start, 1);
        });
    }

    template <bool Negates>
    static void overwrite(const Run& given, std::byte* memory, std::byte* tile, int lanes) {
        const Run run = given;
        by_groups(run, memory, tile, lanes, [&](Stored*, std::byte* group, int) SPLITFFT_LAMBDA {
            for (int i = 0; i < run.count; ++i)
                part(group, run.slots[i], 0) = Negates ? -part(group, run.slots[i], 0) : Vector{};
        });
    }

    static constexpr Movers all() {
        return {{columns<1, false>, columns<2, false>},
                {columns<1, true>, columns<2, true>},
                {rows<1>, rows<2>},
                {strided<1>, strided<2>}};
    }
};

}  // namespace splitfft::cpu
