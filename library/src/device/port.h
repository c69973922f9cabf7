// Loading and storing one value: formats, maps, half precision and callbacks.
//
// `Port` has the members of a PortRecipe: static ones in a compiled kernel, where every test of them folds away.
#pragma once

#include "stages.h"
#include "tile.h"

namespace splitfft {

using CallbackOffset = decltype(sizeof 0);

// A kernel with callbacks as source text defines these, with the macros below, once the user's functions are declared.
template <class Element>
SPLITFFT_INLINE Element load_by_source(Element* buffer, CallbackOffset offset, void* data);
template <class Element>
SPLITFFT_INLINE void store_by_source(Element* buffer, CallbackOffset offset, Element value, void* data);

// The user's name for the element type is not ours.
template <class Theirs, class Element>
SPLITFFT_INLINE Element call_load(Theirs (*function)(Theirs*, CallbackOffset, void*, void*), Element* buffer,
                                  CallbackOffset offset, void* data) {
    return same_bits<Element>(function(reinterpret_cast<Theirs*>(buffer), offset, data, nullptr));
}
template <class Theirs, class Element>
SPLITFFT_INLINE void call_store(void (*function)(Theirs*, CallbackOffset, Theirs, void*, void*), Element* buffer,
                                CallbackOffset offset, Element value, void* data) {
    function(reinterpret_cast<Theirs*>(buffer), offset, same_bits<Theirs>(value), data, nullptr);
}

#define SPLITFFT_BIND_LOAD_CALLBACK                                                                        \
    template <class Element>                                                                               \
    SPLITFFT_INLINE Element splitfft::load_by_source(Element* buffer, CallbackOffset offset, void* data) { \
        return call_load(splitfft_load_callback, buffer, offset, data);                                    \
    }
#define SPLITFFT_BIND_STORE_CALLBACK                                                                      \
    template <class Element>                                                                              \
    SPLITFFT_INLINE void splitfft::store_by_source(Element* buffer, CallbackOffset offset, Element value, \
                                                   void* data) {                                          \
        call_store(splitfft_store_callback, buffer, offset, value, data);                                 \
    }

// An any-length kernel's variant for callbacks serves plans that have only one of the two.
template <CallbackForm Callback>
SPLITFFT_INLINE bool has_callback(const PortPointers& pointers) {
    return Callback == CallbackForm::source || (Callback == CallbackForm::pointer && pointers.callback != nullptr);
}

template <CallbackForm Callback, class Element>
SPLITFFT_INLINE Element load_by_callback(const PortPointers& pointers, Index offset) {
    auto* buffer = static_cast<Element*>(pointers.planes[0]);
    using Function = Element (*)(Element*, CallbackOffset, void*, void*);
    if constexpr (Callback == CallbackForm::source)
        return load_by_source(buffer, offset, pointers.callback_data);
    else
        return call_load(reinterpret_cast<Function>(pointers.callback), buffer, offset, pointers.callback_data);
}

template <CallbackForm Callback, class Element>
SPLITFFT_INLINE void store_by_callback(const PortPointers& pointers, Index offset, Element value) {
    auto* buffer = static_cast<Element*>(pointers.planes[0]);
    using Function = void (*)(Element*, CallbackOffset, Element, void*, void*);
    if constexpr (Callback == CallbackForm::source)
        store_by_source(buffer, offset, value, pointers.callback_data);
    else
        call_store(reinterpret_cast<Function>(pointers.callback), buffer, offset, value, pointers.callback_data);
}

template <class I>
struct Located {
    Offset<I> offset;
    bool exists, negated;
};

// What is missing from a map is located at its element 0, which is safe to load.
template <Form OffsetForm, class Port, int Rank, class I>
SPLITFFT_INLINE Located<I> locate(Port port, const PortArguments& arguments, const Tile<Rank, I>& tile,
                                  const Point<Rank>& point, int part) {
    Offset<I> offset =
        tile.offset(OffsetForm, point).plus(arguments.offsets[port.format == Format::interleaved ? 0 : part]);
    if (!port.mapped) return {offset, true, false};
    const auto period = I(arguments.mirror_period);
    const bool on_mirror = port.mirrored && is_own_mirror(tile.index(Form(OffsetForm + 2), point), period);
    const Offset<I> index = tile.offset(Form(OffsetForm + 1), point);
    const Mapped<I> mapped =
        map_index(arguments.maps[part], index.own, port.two_segments && !on_mirror, I(index.shared));
    offset.own += mapped.exists ? mapped.position : 0;
    return {offset, mapped.exists, port.negates && mapped.negated};
}

// Whether two adjacent reals are aligned as a pair everywhere in the tile.
template <class Stored, Form OffsetForm, int Rank, class I>
SPLITFFT_INLINE bool pairs_are_aligned(const PortArguments& arguments, const Tile<Rank, I>& tile) {
    auto odd = reinterpret_cast<Index>(arguments.pointers.planes[0]) / Index{sizeof(Stored)} + arguments.offsets[0] +
               tile.start[OffsetForm];
    unrolled<0, Rank>([&](auto a) SPLITFFT_LAMBDA { odd |= tile.steps[a.value][OffsetForm]; });
    return (odd & 1) == 0;
}

// `point` exists even if it is not `wanted`. Loading it regardless lets all of a thread's loads be in flight together,
// but a callback must see each element once. `Paired` moves adjacent reals as one.
template <class T, class Stored, CallbackForm Callback, bool Paired, bool Streaming, class Port, int Rank, class I>
SPLITFFT_INLINE Complex<T> load_value(Port port, const PortArguments& arguments, const Tile<Rank, I>& tile,
                                      const Point<Rank>& point, bool wanted) {
    const PortPointers& pointers = arguments.pointers;
    const auto load_part = [&](int part) SPLITFFT_LAMBDA {
        const Located<I> at = locate<in_offset>(port, arguments, tile, point, part);
        Stored stored{};
        if (!has_callback<Callback>(pointers))
            stored = load_scalar<Streaming, Stored>(at.offset.address(pointers.planes[part], sizeof(Stored)));
        else if constexpr (Callback != CallbackForm::none)
            if constexpr (Port::may_be_real)
                if (wanted && at.exists) stored = load_by_callback<Callback, Stored>(pointers, at.offset.total());
        const T value = at.exists ? widened(stored) : 0;
        return at.negated ? -value : value;
    };
    Complex<T> value{};
    if (port.format == Format::interleaved || Paired) {
        const Located<I> at = locate<in_offset>(port, arguments, tile, point, Paired ? 0 : 1);
        Complex<Stored> stored{};
        if (!has_callback<Callback>(pointers)) {
            const auto pair =
                load_pair<Streaming, Stored>(at.offset.address(pointers.planes[0], sizeof(Stored) * (Paired ? 1 : 2)));
            stored = {pair.x, pair.y};
        } else if constexpr (Callback != CallbackForm::none && Port::may_be_complex) {
            if (wanted && at.exists) stored = load_by_callback<Callback, Complex<Stored>>(pointers, at.offset.total());
        }
        if (at.exists) value = {widened(stored.re), at.negated ? -widened(stored.im) : widened(stored.im)};
    } else {
        value.re = load_part(0);
        if (port.format == Format::real) return value;
        value.im = load_part(1);
        if (port.format == Format::two_reals) return value;
    }
    return Paired ? value : Complex<T>{value.re, value.im * T(arguments.factors[1])};
}

template <class T, class Stored, CallbackForm Callback, bool Paired, bool Streaming, class Port, int Rank, class I>
SPLITFFT_INLINE void store_value(Port port, const PortArguments& arguments, const Tile<Rank, I>& tile,
                                 const Point<Rank>& point, Complex<T> value) {
    const PortPointers& pointers = arguments.pointers;
    value = scaled(value, T(arguments.factors[0]), T(arguments.factors[1]));
    const auto store_part = [&](int part, T x) SPLITFFT_LAMBDA {
        const Located<I> at = locate<out_offset>(port, arguments, tile, point, part);
        if (!at.exists) return;
        Stored stored{};
        narrow(stored, at.negated ? -x : x);
        if (!has_callback<Callback>(pointers))
            store_scalar<Streaming>(at.offset.address(pointers.planes[part], sizeof(Stored)), stored);
        else if constexpr (Callback != CallbackForm::none && Port::may_be_real)
            store_by_callback<Callback>(pointers, at.offset.total(), stored);
    };
    if (port.format == Format::interleaved || Paired) {
        const Located<I> at = locate<out_offset>(port, arguments, tile, point, Paired ? 0 : 1);
        if (!at.exists) return;
        Complex<Stored> stored{};
        narrow(stored.re, value.re);
        narrow(stored.im, at.negated ? -value.im : value.im);
        if (!has_callback<Callback>(pointers))
            store_pair<Streaming, Stored>(at.offset.address(pointers.planes[0], sizeof(Stored) * (Paired ? 1 : 2)),
                                          Pair<Stored>{stored.re, stored.im});
        else if constexpr (Callback != CallbackForm::none && Port::may_be_complex)
            store_by_callback<Callback>(pointers, at.offset.total(), stored);
    } else {
        store_part(0, value.re);
        if (port.format != Format::real) store_part(1, value.im);
    }
}

}  // namespace splitfft
