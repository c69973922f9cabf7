// Which values of a compiled kernel's tile each thread holds in each step.
#pragma once

#include "step.h"

namespace splitfft {

template <class K>
struct KernelState {
    using T = Choose<K::recipe.arithmetic == Precision::f64, double, float>;
    using I = Choose<K::recipe.wide, Index, int>;
    static constexpr int rank = K::recipe.rank, threads = K::recipe.threads * K::recipe.cluster;

    const KernelArguments<K::recipe.dims>& arguments;
    Tile<rank, I> tile;
    int thread;

    // Moves a point of a ragged tile back to one that exists, and says whether it did before.
    SPLITFFT_INLINE bool confine(Point<rank>& point) const {
        bool inside = true;
        unrolled<0, rank>([&](auto a) SPLITFFT_LAMBDA {
            if constexpr (K::recipe.axes[decltype(a)::value].ragged) {
                inside = inside && point.coordinates[a.value] <= tile.last[a.value];
                point.coordinates[a.value] = smaller(point.coordinates[a.value], tile.last[a.value]);
            }
        });
        return inside;
    }
};

template <class K, int S>
struct StepItems {
    using State = KernelState<K>;
    using T = typename State::T;
    using Place = Point<State::rank>;
    static constexpr Step step = K::recipe.steps[S];
    static constexpr StepKind kind = step.kind;
    static constexpr int axis = step.axis, length = step.length, radix = step.radix, span = step.span;
    static constexpr int items = item_count(step, State::rank), slots = (items + State::threads - 1) / State::threads;
    static constexpr bool is_butterfly = kind == StepKind::butterfly, ends_transform = span * radix == length;

    // Calls body(slot, the item's coordinates, whether it is the thread's own) for each slot. A slot that is left over
    // repeats the last item, and only its writing is skipped: branches around arithmetic cost many registers.
    template <class Body>
    static SPLITFFT_INLINE void each_item(const State& state, const Body& body) {
        SPLITFFT_UNROLL
        for (int slot = 0; slot < slots; ++slot) {
            int rest = state.thread + slot * State::threads;
            const bool own = items % State::threads == 0 || slot + 1 < slots || rest < items;
            if (!own) rest = items - 1;
            Place item{{}, axis, 0};
            unrolled<0, State::rank>([&](auto i) SPLITFFT_LAMBDA {
                constexpr int a = step.order[decltype(i)::value], extent = step.extents[a];
                const int above = i.value + 1 == State::rank ? 0 : quotient(rest, extent);
                item.coordinates[a] = rest - above * extent;
                rest = above;
            });
            body(slot, item, own);
        }
    }

    // Calls body(r, place, wanted) for an item's inputs or results, but not for those that are always zero or dropped.
    // One that is so only for this item is not wanted, and is given the place of one that exists.
    template <bool Results, class Body>
    static SPLITFFT_INLINE void each_value(const Place& item, const Body& body) {
        constexpr int limit = Results ? step.kept : step.valid, spacing = Results ? span : length / radix;
        constexpr bool limited = limit < length + (is_butterfly ? 0 : 1);
        constexpr int count = limited && is_butterfly ? (limit + spacing - 1) / spacing : radix;
        const int j = item.coordinates[axis];
        const int first = !is_butterfly || ends_transform ? j : first_result(span, radix, j);
        SPLITFFT_UNROLL
        for (int r = 0; r < count; ++r) {
            Position at =
                Results ? output_position(kind, length, span, first, r) : input_position(kind, length, spacing, j, r);
            bool wanted = !at.redundant;
            if (limited && (!is_butterfly || (r + 1) * spacing > limit)) {
                wanted = wanted && at.variable + at.shift < limit;
                at.variable = smaller(at.variable, limit - 1 - at.shift);
            }
            Place place = item;
            place.coordinates[axis] = at.variable;
            place.shift = at.shift;
            body(r, place, wanted);
        }
    }
};

}  // namespace splitfft
