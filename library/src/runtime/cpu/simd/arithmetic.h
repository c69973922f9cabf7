// Kernels that work within a tile.
//
// Everything in this folder is a template on an `Isa` that is private to one translation unit, and calls only inlined
// code. So no function that was compiled for one instruction set can be linked into another's.
#pragma once

#include "device/butterfly.h"
#include "device/stages.h"
#include "runtime/cpu/kernels.h"

namespace splitfft::cpu {

template <class Isa>
struct TileArithmetic {
    using Vector = typename Isa::Vector;
    using Value = Complex<Vector>;
    using Root = Complex<Scalar<Vector>>;

    // Part by part, since a copy of the whole structure would go through memory.
    static SPLITFFT_INLINE Value get(const std::byte* tile, Slot slot) {
        const auto* parts = reinterpret_cast<const Vector*>(tile + slot);
        return {parts[0], parts[1]};
    }
    static SPLITFFT_INLINE void put(std::byte* tile, Slot slot, Value value) {
        auto* parts = reinterpret_cast<Vector*>(tile + slot);
        parts[0] = value.re;
        parts[1] = value.im;
    }

    template <int R, bool Twiddled>
    static void butterflies(std::byte* tile, const Slot* slots, int count, int, const void* constants) {
        const auto* twiddles = static_cast<const Root*>(constants);
        for (; count > 0; --count, slots += R) {
            Value values[R];
            unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA {
                values[r.value] = get(tile, slots[r.value]);
                if constexpr (Twiddled && decltype(r)::value > 0) values[r.value] = values[r.value] * *twiddles++;
            });
            butterfly<R>(values);
            unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA { put(tile, slots[r.value], values[r.value]); });
        }
    }

    // As odd_butterfly(), with loops. Several results are summed at once, to reuse each term that is loaded.
    template <bool Twiddled>
    static void odd_butterflies(std::byte* tile, const Slot* slots, int count, int radix, const void* constants) {
        constexpr int together = Isa::registers / 8;
        const auto *roots = static_cast<const Root*>(constants), *twiddles = roots + radix;
        const int half = radix / 2;
        for (; count > 0; --count, slots += radix, twiddles += Twiddled ? radix - 1 : 0) {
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
    static void real_pairs(std::byte* tile, const Slot* slots, int count, int, const void* constants) {
        const auto* roots = static_cast<const Root*>(constants);
        for (int k = 0; k < count; ++k, slots += 2) {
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

    template <class Factor>
    static void multiply(std::byte* tile, const Slot* slots, int count, int, const void* constants) {
        const auto* factors = static_cast<const Factor*>(constants);
        for (int i = 0; i < count; ++i) put(tile, slots[i], get(tile, slots[i]) * Factor{factors[i].re, factors[i].im});
    }

    template <class Factor>
    static void scale_parts(std::byte* tile, const Slot* slots, int count, int, const void* constants) {
        const auto* factors = static_cast<const Factor*>(constants);
        const auto times = [](Vector part, Vector factor)
                               SPLITFFT_LAMBDA { return factor == 0 ? factor : part * factor; };
        for (int i = 0; i < count; ++i) {
            const Value value = get(tile, slots[i]);
            put(tile, slots[i], {times(value.re, factors[i].re + Vector{}), times(value.im, factors[i].im + Vector{})});
        }
    }
};

}  // namespace splitfft::cpu
