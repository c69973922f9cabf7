#include "runtime/cpu/element.h"

#include <type_traits>

#include "device/stages.h"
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

// A real element is the real part.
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

// One line of a tile.
class Lane {
  public:
    Lane(const Access& access, std::byte* tile, int lane)
        : is_double_(access.port.precision == Precision::f64), part_bytes_(access.kernels.vector_bytes) {
        const int group = lane >> std::countr_zero(unsigned(access.kernels.lanes)),
                  within = lane & (access.kernels.lanes - 1);
        start_ = tile + Index{group} * access.group_bytes + within * (is_double_ ? sizeof(double) : sizeof(float));
    }
    double get(Slot slot, int part) const { return is_double_ ? at<double>(slot, part) : at<float>(slot, part); }
    void set(Slot slot, int part, double value) const {
        is_double_ ? void(at<double>(slot, part) = value) : void(at<float>(slot, part) = float(value));
    }

  private:
    template <class T>
    T& at(Slot slot, int part) const {
        return *reinterpret_cast<T*>(start_ + slot + part * part_bytes_);
    }

    bool is_double_;
    Index part_bytes_;
    std::byte* start_;
};

}  // namespace

void move_elements(const Access& access, std::span<const Slot> slots, const Memory& memory, const Place& place,
                   std::byte* tile) {
    const Port& port = access.port;
    const bool interleaved = port.format == Format::interleaved;
    const Index offsets = access.offset.at(place) + memory.advance, indices = access.index.at(place),
                cofactors = access.cofactor.at(place);
    for (int part = 0; part < 2 && access.loads; ++part)
        access.kernels.clear({.slots = slots.data(), .count = int(slots.size()), .group_bytes = access.group_bytes},
                             nullptr, tile + Index{part} * access.kernels.vector_bytes, place.lanes);
    for (int lane = 0; lane < place.lanes; ++lane) {
        const Lane values(access, tile, lane);
        for (const Slot& slot : slots) {
            const Index point = access.first_point + (&slot - access.slots.data());
            const auto here = [&](const Linear& form) { return form.point * point + form.lane * lane; };
            const bool second_holds =
                port.mirror_period == 0 || !is_own_mirror(cofactors + here(access.cofactor), port.mirror_period);
            Complex<double> element{};
            for (const int part : {0, 1}) {
                const auto mapped = map_index(port.maps[part], indices + here(access.index), second_holds);
                if (!mapped.exists) continue;
                const Index offset =
                    port.offsets[part] + offsets + here(access.offset) + port.map_stride * mapped.position;
                double& scalar = interleaved && part == 1 ? element.im : element.re;
                if (access.loads) {
                    if (!interleaved || part == 0)
                        element = load_element(port, memory.planes[part], offset, *memory.callback);
                    values.set(slot, part, scalar * access.factor(part, mapped.negated));
                } else {
                    scalar = values.get(slot, part) * access.factor(part, mapped.negated);
                    if (!interleaved || part == 1)
                        store_element(port, memory.planes[part], offset, element, *memory.callback);
                }
            }
        }
    }
}

void finish_mirror_lines(const Access& access, const Place& place, std::byte* tile) {
    const Index indices = access.index.at(place), cofactors = access.cofactor.at(place);
    for (int lane = 0; lane < place.lanes; ++lane) {
        if (!is_own_mirror(cofactors + lane * access.cofactor.lane, access.port.mirror_period)) continue;
        const Lane values(access, tile, lane);
        Index index = indices + access.index.lane * lane;
        for (const Slot slot : access.slots) {
            Complex<double> value{};
            if (map_index(access.port.maps[0], index, false).exists) value = {values.get(slot, 0), values.get(slot, 1)};
            if (access.one_sided_length != 0) value = one_sided(value, index, access.one_sided_length);
            values.set(slot, 0, value.re);
            values.set(slot, 1, value.im);
            index += access.index.point;
        }
    }
}

}  // namespace splitfft::cpu
