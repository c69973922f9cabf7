#include "runtime/cpu/element.h"

#include <type_traits>

#include "runtime/cpu/half.h"

namespace splitfft::cpu {
namespace {

// Callbacks pass halves by value, in whichever registers the platform has for them.
#if defined(__ARM_FP16_FORMAT_IEEE)
using NativeHalf = __fp16;
#elif defined(__FLT16_MAX__)
using NativeHalf = _Float16;
#else
using NativeHalf = Half;
#endif

template <class Stored>
double value_of(Stored stored) {
    if constexpr (std::is_same_v<Stored, NativeHalf>)
        return widen(std::bit_cast<Half>(stored));
    else
        return stored;
}

template <class Stored>
Stored stored_as(double value) {
    if constexpr (std::is_same_v<Stored, NativeHalf>)
        return std::bit_cast<NativeHalf>(narrow(float(value)));
    else
        return Stored(value);
}

template <class Element>
Element load(void* buffer, Index offset, const Callback& callback) {
    using Function = Element (*)(Element*, std::size_t, void*, void*);
    auto* elements = static_cast<Element*>(buffer);
    if (callback.function == nullptr) return elements[offset];
    return reinterpret_cast<Function>(callback.function)(elements, offset, callback.data, nullptr);
}

template <class Element>
void store(void* buffer, Index offset, Element value, const Callback& callback) {
    using Function = void (*)(Element*, std::size_t, Element, void*, void*);
    auto* elements = static_cast<Element*>(buffer);
    if (callback.function == nullptr)
        elements[offset] = value;
    else
        reinterpret_cast<Function>(callback.function)(elements, offset, value, callback.data, nullptr);
}

template <class Body>
auto with_scalar(Precision precision, const Body& body) {
    if (precision == Precision::f16) return body(NativeHalf{});
    return precision == Precision::f32 ? body(float{}) : body(double{});
}

}  // namespace

Complex<double> load_element(const Port& port, void* buffer, Index offset, const Callback& callback) {
    return with_scalar(port.precision, [&]<class Stored>(Stored) -> Complex<double> {
        if (port.format != Format::interleaved) return {value_of(load<Stored>(buffer, offset, callback)), 0};
        const auto element = load<Complex<Stored>>(buffer, offset, callback);
        return {value_of(element.re), value_of(element.im)};
    });
}

void store_element(const Port& port, void* buffer, Index offset, Complex<double> value, const Callback& callback) {
    with_scalar(port.precision, [&]<class Stored>(Stored) {
        if (port.format == Format::interleaved)
            store(buffer, offset, Complex<Stored>{stored_as<Stored>(value.re), stored_as<Stored>(value.im)}, callback);
        else
            store(buffer, offset, stored_as<Stored>(value.re), callback);
    });
}

}  // namespace splitfft::cpu
