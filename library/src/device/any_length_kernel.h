// The kernel that reads its recipe at run time, so that no compiler is needed. Its tile has two axes and lives in
// shared memory, in two halves that the steps use in turn. Only steps of radix 1 load, store and apply stages.
#pragma once

#include "port.h"
#include "step.h"

namespace splitfft {

template <class T, class I, CallbackForm Callback>
class AnyLengthKernel {
  public:
    SPLITFFT_INLINE explicit AnyLengthKernel(const AnyLengthArguments& arguments)
        : arguments_(in_place(arguments).common), recipe_(in_place(arguments).recipe) {
        unsigned number = block_number() + arguments_.first_block;
        unrolled<0, 2>([&](auto a) SPLITFFT_LAMBDA {
            number = tile_.template place_axis<all_forms>(a.value, arguments_.dims[a.value], number, true,
                                                          recipe_.axes[a.value].width);
        });
        tile_.template place_outer<all_forms>(arguments_, number);
    }

    SPLITFFT_INLINE void run() {
        const int last = recipe_.step_count - 1;
        through_port(recipe_.in, [&](auto port, auto stored) SPLITFFT_LAMBDA { load<decltype(stored)>(port); });
        for (int s = 1; s <= last; ++s) {
            block_barrier();
            const Step& step = recipe_.steps[s];
            const Buffer from = buffer(s - 1), to = buffer(s);
            if (step.kind != StepKind::butterfly) {
                pairs(step, from, to);
            } else if (step.radix > 1) {
                butterflies_of<2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16>(step, from, to);
            } else if (s < last) {
                stages(step, from, to);
            }
        }
        through_port(recipe_.out, [&](auto port, auto stored) SPLITFFT_LAMBDA { store<decltype(stored)>(port); });
    }

  private:
    using Place = Point<2>;

    struct Buffer {
        int start, pitch, line_pitch;

        // The swizzle spreads the strided stores of the first steps over the banks.
        SPLITFFT_INLINE Pair<T>& at(int line_start, int position) const {
            constexpr int bits = sizeof(T) == 4 ? 4 : 3;
            const int address = line_start + product(position, pitch);
            return SharedWords<Pair<T>>::at(address ^ (address >> bits & ((1 << bits) - 1)));
        }
        SPLITFFT_INLINE int line(const Place& item) const { return start + product(item.coordinates[1], line_pitch); }
        SPLITFFT_INLINE Complex<T> get(int line_start, int position) const {
            const Pair<T> pair = at(line_start, position);
            return {pair.x, pair.y};
        }
        SPLITFFT_INLINE void put(int line_start, int position, Complex<T> value) const {
            at(line_start, position) = Pair<T>{value.re, value.im};
        }
    };

    // Exact for numbers as small as a tile's, and far cheaper than dividing integers.
    struct Divisor {
        float inverse;
        SPLITFFT_INLINE explicit Divisor(int divisor) : inverse(1 / float(divisor)) {}
        SPLITFFT_INLINE int quotient(int n) const { return int((float(n) + 0.5F) * inverse); }
    };

    struct GeneralPort : PortRecipe {
        static constexpr bool may_be_complex = true, may_be_real = true;
    };
    // The commonest case gets code of its own.
    struct PlainPort {
        static constexpr Format format = Format::interleaved;
        static constexpr bool mapped = false, two_segments = false, negates = false, mirrored = false,
                              may_be_complex = true, may_be_real = false;
    };

    // The masks let AMD use its full-rate 24-bit multiplier.
    static SPLITFFT_INLINE int product(int a, int b) {
        return pairs_need_alignment ? a * b : int((unsigned(a) & 0xffffff) * (unsigned(b) & 0xffffff));
    }

    SPLITFFT_INLINE Buffer buffer(int s) const {
        const Exchange& exchange = recipe_.steps[s].exchange;
        return {s % 2 * recipe_.block_words, exchange.pitches[0], exchange.pitches[1]};
    }

    template <class Move>
    static SPLITFFT_INLINE void through_port(const PortRecipe& port, const Move& move) {
        if constexpr (sizeof(T) == 4)
            if (port.precision == Precision::f16) return move(GeneralPort{port}, Half{});
        if (Callback == CallbackForm::none && port.format == Format::interleaved && !port.mapped)
            return move(PlainPort{}, T{});
        move(GeneralPort{port}, T{});
    }

    struct Items {
        int count, inner;
        bool across_lines;
        Divisor by_inner;

        SPLITFFT_INLINE explicit Items(const Step& step)
            : count(step.extents[0] * step.extents[1]),
              inner(step.order[0] == 1 ? step.extents[1] : step.extents[0]),
              across_lines(step.order[0] == 1),
              by_inner(inner) {}
        SPLITFFT_INLINE Place operator[](int item) const {
            const int slow = by_inner.quotient(item), fast = item - product(slow, inner);
            return {{across_lines ? slow : fast, across_lines ? fast : slow}, 0, 0};
        }
    };

    template <class Body>
    SPLITFFT_INLINE void each_item(const Step& step, const Body& body) const {
        const Items items(step);
        for (int item = thread_number(); item < items.count; item += recipe_.threads) body(items[item]);
    }

    SPLITFFT_INLINE Complex<T> staged(int first, int end, const Place& place, Complex<T> value) const {
        for (int s = first; s < end; ++s) value = apply_stage(recipe_.stages[s], arguments_, tile_, place, value);
        return value;
    }

    template <class Stored, class Port>
    SPLITFFT_INLINE void load(Port port) const {
        constexpr int in_flight = Callback == CallbackForm::none ? 4 : 1;
        const Step& step = recipe_.steps[0];
        const Items items(step);
        const Buffer to = buffer(0);
        for (int first = thread_number(); first < items.count; first += in_flight * recipe_.threads) {
            Place places[in_flight];
            Complex<T> values[in_flight];
            unrolled<0, in_flight>([&](auto i) SPLITFFT_LAMBDA {
                const Place place = places[i.value] =
                    items[smaller(first + i.value * recipe_.threads, items.count - 1)];
                const Place existing = {
                    {smaller(place.coordinates[0], tile_.last[0]), smaller(place.coordinates[1], tile_.last[1])}, 0, 0};
                values[i.value] = load_value<T, Stored, Callback, false, false>(
                    port, arguments_.in, tile_, existing,
                    place.coordinates[0] <= tile_.last[0] && place.coordinates[1] <= tile_.last[1]);
            });
            unrolled<0, in_flight>([&](auto i) SPLITFFT_LAMBDA {
                if (first + i.value * recipe_.threads < items.count)
                    to.put(to.line(places[i.value]), places[i.value].coordinates[0], values[i.value]);
            });
        }
    }

    template <class Stored, class Port>
    SPLITFFT_INLINE void store(Port port) const {
        const Step& step = recipe_.steps[recipe_.step_count - 1];
        const Buffer from = buffer(recipe_.step_count - 2);
        const int first_kept = recipe_.axes[0].first_kept;
        each_item(step, [&](const Place& place) SPLITFFT_LAMBDA {
            if (!exists(place) || place.coordinates[0] < first_kept) return;
            const Complex<T> value =
                staged(step.first_stage, recipe_.stage_count, place, from.get(from.line(place), place.coordinates[0]));
            store_value<T, Stored, Callback, false, false>(port, arguments_.out, tile_, place, value);
        });
    }

    SPLITFFT_INLINE bool exists(const Place& place) const {
        return place.coordinates[1] <= tile_.last[1] &&
               (!recipe_.axes[0].ragged || place.coordinates[0] <= tile_.last[0]);
    }

    // Also extends with zeros, so that the other steps never have to.
    SPLITFFT_INLINE void stages(const Step& step, Buffer from, Buffer to) const {
        each_item(step, [&](const Place& place) SPLITFFT_LAMBDA {
            Complex<T> value{};
            if (exists(place) && place.coordinates[0] < step.valid)
                value =
                    staged(step.first_stage, step.end_stage, place, from.get(from.line(place), place.coordinates[0]));
            to.put(to.line(place), place.coordinates[0], value);
        });
    }

    SPLITFFT_INLINE void pairs(const Step& step, Buffer from, Buffer to) const {
        each_item(step, [&](const Place& item) SPLITFFT_LAMBDA {
            const int j = item.coordinates[0];
            Complex<T> values[2] = {
                from.get(from.line(item), j),
                from.get(from.line(item), input_position(step.kind, step.length, 0, j, 1).variable)};
            real_item(step.kind, values, TableView<T>{arguments_.tables[step.table]}, step.length, j);
            to.put(to.line(item), j, values[0]);
            if (const Position high = output_position(step.kind, step.length, 0, j, 1); !high.redundant)
                to.put(to.line(item), high.variable, values[1]);
        });
    }

    template <int R>
    SPLITFFT_INLINE void butterflies(const Step& step, Buffer from, Buffer to) const {
        const int stride = step.extents[0], span = step.span;
        const Divisor by_span(span);
        const TableView<T> twiddles{arguments_.tables[step.table]};
        each_item(step, [&](const Place& item) SPLITFFT_LAMBDA {
            const int j = item.coordinates[0], group = product(by_span.quotient(j), span);
            const int source = from.line(item) + product(j, from.pitch);
            const int destination = to.line(item) + product(j + group * (R - 1), to.pitch);
            Complex<T> values[R];
            unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA { values[r.value] = from.get(source, r.value * stride); });
            butterfly_item<R>(values, twiddles, span, j - group);
            unrolled<0, R>([&](auto r) SPLITFFT_LAMBDA { to.put(destination, r.value * span, values[r.value]); });
        });
    }

    template <int... Radices>
    SPLITFFT_INLINE void butterflies_of(const Step& step, Buffer from, Buffer to) const {
        (..., (step.radix == Radices ? butterflies<Radices>(step, from, to) : void()));
    }

    const KernelArguments<max_dims>& arguments_;
    const Recipe& recipe_;
    Tile<2, I> tile_{};
};

}  // namespace splitfft
