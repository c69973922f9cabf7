// Kernels that work within a tile.
//
// Everything in this folder is a template on an `Isa` that is private to one translation unit, and calls only inlined
// code. So no function that was compiled for one instruction set can be linked into another's.
#pragma once

#include "device/butterfly.h"
#include "device/stages.h"
#include "runtime/cpu/kernels.h"
#include "runtime/cpu/simd/interleaved.h"

namespace splitfft::cpu {

template <class Isa>
struct TileArithmetic {
    using Vector = typename Isa::Vector;
    using Value = Complex<Vector>;
    using T = Scalar<Vector>;
    using Root = Complex<T>;

    // Part by part, since a copy of the whole structure would go through memory.
    static SPLITFFT_INLINE Value get(const std::byte* tile, Slot slot) {
        const auto* parts = reinterpret_cast<const Vector*>(tile + slot);
        return {in_register(parts[0]), in_register(parts[1])};
    }
    static SPLITFFT_INLINE void put(std::byte* tile, Slot slot, Value value) {
        auto* parts = reinterpret_cast<Vector*>(tile + slot);
        parts[0] = value.re;
        parts[1] = value.im;
    }

    // Makes a kernel of one of the functions below, which work on a single group.
    template <auto OnGroup>
    static void kernel(const Operands& operands, const Groups& groups, const void* constants) {
        const auto* first_constants = static_cast<const std::byte*>(constants);
        Index i = 0;
        for (int lanes = groups.lanes; lanes > 0; lanes -= lanes_of<Vector>, ++i) {
            const Groups group{groups.slots + i * operands.group_bytes, groups.source + i * sizeof(Value),
                               groups.destination + i * sizeof(Value), lanes, groups.lookaheads};
            OnGroup(operands, group, first_constants + i * operands.group_constants);
        }
    }

    static SPLITFFT_INLINE void look_ahead(Lookahead* lookaheads, int blocks) {
        constexpr int to_second_cache = 2;
        for (; blocks > 0; --blocks) {
            Lookahead& ahead = lookaheads[lookaheads[0].next == lookaheads[0].end ? 1 : 0];
            if (ahead.next == ahead.end) return;
            unrolled<0, Lookahead::block>([&](auto i) SPLITFFT_LAMBDA {
                __builtin_prefetch(ahead.bases[0] + ahead.next[i.value], 0, to_second_cache);
                __builtin_prefetch(ahead.bases[1] + ahead.next[i.value], 0, to_second_cache);
            });
            ahead.next += Lookahead::block;
        }
    }

    template <int R, bool Twiddled, bool Loads, bool Stores>
    static SPLITFFT_INLINE void butterflies(const Operands& operands, const Groups& group, const void* constants) {
        const Slot* slots = operands.slots;
        const Index *sources = operands.source_offsets, *destinations = operands.destination_offsets;
        const auto* twiddles = static_cast<const Root*>(constants);
        const Root factors{T(operands.destination_factors[0]), T(operands.destination_factors[1])};
        const Interleaved<Isa> column(0, Isa::has_masks ? group.lanes : lanes_of<Vector>);
        for (int left = operands.count; left > 0; --left, slots += R) {
            look_ahead(group.lookaheads, operands.lookahead_blocks);
            Value values[R];
            unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA {
                if constexpr (Loads)
                    values[r.value] = column.load(reinterpret_cast<const T*>(group.source + *sources++));
                else
                    values[r.value] = get(group.slots, slots[r.value]);
                if constexpr (Twiddled && decltype(r)::value > 0) values[r.value] = values[r.value] * *twiddles++;
            });
            butterfly<R>(values);
            unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA {
                if constexpr (Stores)
                    column.store(reinterpret_cast<T*>(group.destination + *destinations++),
                                 scaled(values[r.value], factors.re, factors.im));
                else
                    put(group.slots, slots[r.value], values[r.value]);
            });
        }
    }

    // As odd_butterfly(), with loops. Several results are summed at once, to reuse each term that is loaded.
    template <bool Twiddled>
    static SPLITFFT_INLINE void odd_butterflies(const Operands& operands, const Groups& group, const void* constants) {
        std::byte* tile = group.slots;
        const Slot* slots = operands.slots;
        const int radix = operands.radix;
        constexpr int together = Isa::registers / 8;
        const auto *roots = static_cast<const Root*>(constants), *twiddles = roots + radix;
        const int half = radix / 2;
        for (int left = operands.count; left > 0; --left, slots += radix, twiddles += Twiddled ? radix - 1 : 0) {
            look_ahead(group.lookaheads, operands.lookahead_blocks);
            Value sums[largest_prime / 2], differences[largest_prime / 2];
            const Value first = get(tile, slots[0]);
            for (int j = 1; j <= half; ++j) {
                Value low = get(tile, slots[j]), high = get(tile, slots[radix - j]);
                if constexpr (Twiddled) low = low * twiddles[j - 1], high = high * twiddles[radix - j - 1];
                sums[j - 1] = low + high;
                differences[j - 1] = low - high;
            }
            for (int k = 0; k <= half; k += together) {
                Value even[together]{}, odd[together]{};
                int exponents[together]{};
                for (int j = 0; j < half; ++j) {
                    unrolled<0, together>([&](auto i) SPLITFFT_LAMBDA {
                        int& exponent = exponents[i.value];
                        exponent += k + i.value;
                        exponent -= exponent >= radix ? radix : 0;
                        even[i.value] = scaled_add(sums[j], roots[exponent].re, even[i.value]);
                        odd[i.value] = scaled_add(differences[j], roots[exponent].im, odd[i.value]);
                    });
                }
                unrolled<0, together>([&](auto i) SPLITFFT_LAMBDA {
                    const int result = k + i.value;
                    if (result > half) return;
                    put(tile, slots[result], add_i(first + even[i.value], odd[i.value]));
                    if (result > 0) put(tile, slots[radix - result], subtract_i(first + even[i.value], odd[i.value]));
                });
            }
        }
    }

    template <bool Split>
    static SPLITFFT_INLINE void real_pairs(const Operands& operands, const Groups& group, const void* constants) {
        std::byte* tile = group.slots;
        const Slot* slots = operands.slots;
        const auto* roots = static_cast<const Root*>(constants);
        for (int k = 0, count = operands.count; k < count; ++k, slots += 2) {
            Value low = get(tile, slots[0]), high = get(tile, slots[Split && k == 0 ? 0 : 1]);
            if constexpr (Split) {
                split_real(low, high, roots[k]);
            } else {
                if (k == 0) low.im = high.im = Vector{};
                merge_real(low, high, roots[k]);
            }
            put(tile, slots[1], high);
            put(tile, slots[0], low);
        }
    }

    // Replaces the value of slot i by change(value, i).
    template <class Change>
    static SPLITFFT_INLINE void pointwise(const Operands& operands, const Groups& group, const Change& change) {
        std::byte* tile = group.slots;
        const Slot* slots = operands.slots;
        for (int i = 0, count = operands.count; i < count; ++i) put(tile, slots[i], change(get(tile, slots[i]), i));
    }
    template <class Factor>
    static SPLITFFT_INLINE Value factor(const void* constants, int i) {
        const Factor& entry = static_cast<const Factor*>(constants)[i];
        return {in_register(entry.re - Vector{}), in_register(entry.im - Vector{})};
    }

    template <class Factor>
    static SPLITFFT_INLINE void multiply(const Operands& operands, const Groups& group, const void* constants) {
        pointwise(operands, group,
                  [&](Value value, int i) SPLITFFT_LAMBDA { return value * factor<Factor>(constants, i); });
    }

    static SPLITFFT_INLINE void multiply_by_product(const Operands& operands, const Groups& group,
                                                    const void* constants) {
        pointwise(operands, group, [&, by_lane = operands.lane_factors](Value value, int i) SPLITFFT_LAMBDA {
            return value * (factor<Value>(by_lane, i) * factor<Root>(constants, i));
        });
    }

    static SPLITFFT_INLINE void zero(const Operands& operands, const Groups& group, const void*) {
        pointwise(operands, group, [](Value, int) SPLITFFT_LAMBDA { return Value{}; });
    }

    template <class Factor>
    static SPLITFFT_INLINE void scale_parts(const Operands& operands, const Groups& group, const void* constants) {
        pointwise(operands, group, [&](Value value, int i) SPLITFFT_LAMBDA {
            const Value by = factor<Factor>(constants, i);
            return Value{by.re == 0 ? by.re : value.re * by.re, by.im == 0 ? by.im : value.im * by.im};
        });
    }
};

}  // namespace splitfft::cpu
