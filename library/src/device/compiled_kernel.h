// The kernel for one recipe, known at compile time as K::recipe. The tile stays in registers.
#pragma once

#include "exchange.h"
#include "items.h"
#include "port.h"

namespace splitfft {

template <class K, bool Output>
struct CompiledPort {
    static constexpr PortRecipe recipe = Output ? K::recipe.out : K::recipe.in;
    static constexpr Format format = recipe.format;
    static constexpr bool mapped = recipe.mapped, two_segments = recipe.two_segments, negates = recipe.negates,
                          mirrored = recipe.mirrored, streaming = recipe.streaming;
    static constexpr bool may_be_complex = format == Format::interleaved, may_be_real = !may_be_complex;
    static constexpr CallbackForm callback = recipe.callback;
    static constexpr bool adjacent = recipe.adjacent && callback == CallbackForm::none;
    static constexpr int unit_axis = recipe.unit_axis, unit_step = recipe.adjacent ? 2 : 1;
    static constexpr Form offset_form = Output ? out_offset : in_offset;
    using Stored =
        Choose<recipe.precision == Precision::f64, double, Choose<recipe.precision == Precision::f32, float, Half>>;
};

template <class K, int N>
struct CompiledStage {
    static constexpr StageKind kind = K::recipe.stages[N].kind;
    static constexpr StageIndex index = K::recipe.stages[N].index;
    static constexpr int axis = K::recipe.stages[N].axis, table = K::recipe.stages[N].table,
                         numbers = K::recipe.stages[N].numbers;
};

// One thread's share of step S.
template <class K, int S>
struct CompiledStep {
    using Items = StepItems<K, S>;
    using State = KernelState<K>;
    using T = typename State::T;
    using Place = Point<State::rank>;
    static constexpr Step step = Items::step;
    static constexpr StepKind kind = step.kind;
    static constexpr int axis = step.axis, length = step.length, radix = step.radix, span = step.span,
                         slots = Items::slots;
    static constexpr bool is_butterfly = Items::is_butterfly;

    Complex<T> values[slots][radix];

    // Whatever was fetched in place of the zeros beyond `valid` goes.
    static SPLITFFT_INLINE void clear_padding(const Place& item, Complex<T> (&v)[radix]) {
        constexpr int valid = step.valid;
        if constexpr (valid < length + (kind == StepKind::merge_real ? 1 : 0)) {
            SPLITFFT_UNROLL
            for (int r = 0; r < radix; ++r) {
                const Position at = input_position(kind, length, length / radix, item.coordinates[axis], r);
                const bool straddles = !is_butterfly || at.shift + length / radix > valid;
                if (at.shift >= valid || (straddles && at.variable + at.shift >= valid)) v[r] = {};
            }
        }
    }

    template <int First, int End, bool Results>
    static SPLITFFT_INLINE void apply_stages(const State& state, Place item, Complex<T> (&v)[radix]) {
        if constexpr (First < End) state.confine(item);
        unrolled<First, End>([&](auto number) SPLITFFT_LAMBDA {
            using Stage = CompiledStage<K, decltype(number)::value>;
            if constexpr (Stage::kind == StageKind::twiddle && is_butterfly &&
                          (Results ? step.kept : step.valid) == length) {
                twiddle_item<Stage>(state.arguments, state.tile, item, length / radix, v);
            } else {
                Items::template each_value<Results>(item, [&](int r, const Place& place, bool) SPLITFFT_LAMBDA {
                    v[r] = apply_stage(Stage{}, state.arguments, state.tile, place, v[r]);
                });
            }
        });
    }

    SPLITFFT_INLINE void compute(const State& state, int slot, const Place& item) {
        constexpr int table_slot = step.table;
        const TableView<T> table{state.arguments.tables[table_slot]};
        const int j = item.coordinates[axis];
        apply_stages<step.first_stage, step.end_stage, false>(state, item, values[slot]);
        clear_padding(item, values[slot]);
        if constexpr (is_butterfly)
            butterfly_item<radix>(values[slot], table, span, Items::ends_transform ? j : j - quotient(j, span) * span);
        else
            real_item(kind, values[slot], table, length, j);
    }
    SPLITFFT_INLINE void compute_all(const State& state) {
        Items::each_item(state, [&](int slot, const Place& item, bool) SPLITFFT_LAMBDA { compute(state, slot, item); });
    }

    template <bool Paired>
    SPLITFFT_INLINE void load(const State& state) {
        using Port = CompiledPort<K, false>;
        Items::each_item(state, [&](int slot, Place item, bool own) SPLITFFT_LAMBDA {
            const bool inside = state.confine(item) && own;
            Items::template each_value<false>(item, [&](int r, const Place& place, bool wanted) SPLITFFT_LAMBDA {
                values[slot][r] = load_value<T, typename Port::Stored, Port::callback, Paired, Port::streaming>(
                    Port{}, state.arguments.in, state.tile, place, inside && wanted);
            });
        });
    }

    template <bool Paired>
    SPLITFFT_INLINE void store(const State& state) {
        using Port = CompiledPort<K, true>;
        Items::each_item(state, [&](int slot, const Place& item, bool own) SPLITFFT_LAMBDA {
            if (Place confined = item; !state.confine(confined) || !own) return;
            apply_stages<step.end_stage, K::recipe.stage_count, true>(state, item, values[slot]);
            Items::template each_value<true>(item, [&](int r, const Place& place, bool wanted) SPLITFFT_LAMBDA {
                unrolled<0, State::rank>([&](auto a) SPLITFFT_LAMBDA {
                    constexpr int first_kept = K::recipe.axes[decltype(a)::value].first_kept;
                    if constexpr (first_kept > 0) wanted = wanted && place.along(a.value) >= first_kept;
                });
                if (wanted) {
                    store_value<T, typename Port::Stored, Port::callback, Paired, Port::streaming>(
                        Port{}, state.arguments.out, state.tile, place, values[slot][r]);
                }
            });
        });
    }

    // Calls move(Constant<whether adjacent reals can move as pairs>).
    template <class Port, class Move>
    static SPLITFFT_INLINE void through_port(const State& state, const PortArguments& arguments, const Move& move) {
        if constexpr (Port::adjacent && pairs_need_alignment)
            pairs_are_aligned<typename Port::Stored, Port::offset_form>(arguments, state.tile) ? move(Constant<1>{})
                                                                                               : move(Constant<0>{});
        else
            move(Constant<Port::adjacent>{});
    }

    // Each item is written as soon as it is computed, which frees its registers for the next.
    template <class Next>
    SPLITFFT_INLINE void compute_and_hand_over(const State& state, Next& next) {
        using Split = Pieces<T, K::recipe.parts>;
        using Shared = ExchangeBuffer<K, S, typename Split::Word>;
        Split arrived[Next::slots][Next::radix];
        constexpr int parts = K::recipe.parts;
        SPLITFFT_UNROLL
        for (int part = 0; part < parts; ++part) {
            Items::each_item(state, [&](int slot, const Place& item, bool own) SPLITFFT_LAMBDA {
                if (part == 0) compute(state, slot, item);
                // Before the first exchange nobody is still reading, but another block may not have started.
                if (slot == 0 && (S > 0 || part > 0 || State::threads > K::recipe.threads)) Shared::barrier();
                if (!own) return;
                Items::template each_value<true>(item, [&](int r, const Place& place, bool wanted) SPLITFFT_LAMBDA {
                    if (wanted) Shared::word(place) = Split::piece(values[slot][r], part);
                });
            });
            Shared::barrier();
            Next::Items::each_item(state, [&](int slot, const Place& item, bool) SPLITFFT_LAMBDA {
                Next::Items::template each_value<false>(item, [&](int r, const Place& place, bool) SPLITFFT_LAMBDA {
                    arrived[slot][r].words[part] = Shared::word(place);
                    if (part + 1 == parts) next.values[slot][r] = arrived[slot][r].whole();
                });
            });
        }
    }

    // This step and all that follow it.
    SPLITFFT_INLINE void finish(const State& state) {
        if constexpr (S + 1 == K::recipe.step_count) {
            compute_all(state);
            through_port<CompiledPort<K, true>>(state, state.arguments.out, [&](auto paired) SPLITFFT_LAMBDA {
                store<decltype(paired)::value != 0>(state);
            });
            // A block's shared memory goes with it, and others may still be reading.
            if constexpr (State::threads > K::recipe.threads) SharedWords<T, K::recipe.cluster>::barrier();
        } else {
            CompiledStep<K, S + 1> next;
            if constexpr (K::recipe.steps[S + 1].in_registers) {
                compute_all(state);
                SPLITFFT_UNROLL
                for (int i = 0; i < slots * radix; ++i)
                    next.values[i / radix][i % radix] = values[i / radix][i % radix];
            } else {
                compute_and_hand_over(state, next);
            }
            next.finish(state);
        }
    }
};

constexpr int forms_read(const Recipe& recipe) {
    constexpr int in_indices = 1 << in_index | 1 << in_cofactor, out_indices = 1 << out_index | 1 << out_cofactor;
    int forms =
        1 << in_offset | 1 << out_offset | (recipe.in.mapped ? in_indices : 0) | (recipe.out.mapped ? out_indices : 0);
    for (int s = 0; s < recipe.stage_count; ++s) {
        const StageRecipe& stage = recipe.stages[s];
        if (stage.kind == StageKind::filter) forms |= 1 << filter_offset;
        if (stage.index != StageIndex::coordinate) forms |= stage.index == StageIndex::input ? in_indices : out_indices;
    }
    return forms;
}

template <class K>
SPLITFFT_INLINE void run_compiled(const KernelArguments<K::recipe.dims>& parameter) {
    using State = KernelState<K>;
    const auto& arguments = in_place(parameter);
    constexpr unsigned cluster = K::recipe.cluster;
    const unsigned block = block_number() + arguments.first_block;
    State state{arguments, {}, thread_number() + int(block % cluster) * K::recipe.threads};
    __builtin_assume(state.thread >= 0 && state.thread < State::threads);

    constexpr int forms = forms_read(K::recipe);
    unsigned number = block / cluster;
    unrolled<0, State::rank>([&](auto axis) SPLITFFT_LAMBDA {
        constexpr int a = decltype(axis)::value, width = K::recipe.axes[a].width;
        constexpr bool ragged = K::recipe.axes[a].ragged;
        number = state.tile.template place_axis<forms>(a, arguments.dims[a], number, ragged, width);
        if (a == CompiledPort<K, false>::unit_axis) state.tile.steps[a][in_offset] = CompiledPort<K, false>::unit_step;
        if (a == CompiledPort<K, true>::unit_axis) state.tile.steps[a][out_offset] = CompiledPort<K, true>::unit_step;
    });
    state.tile.template place_outer<forms>(arguments, number);

    using First = CompiledStep<K, 0>;
    First first;
    First::template through_port<CompiledPort<K, false>>(state, arguments.in, [&](auto paired) SPLITFFT_LAMBDA {
        first.template load<decltype(paired)::value != 0>(state);
    });
    first.finish(state);
}

}  // namespace splitfft
