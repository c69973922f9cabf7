// A port as the tiles of one pass see it.
#pragma once

#include <array>
#include <vector>

#include "runtime/cpu/kernels.h"
#include "runtime/cpu/tiling.h"
#include "runtime/device.h"

namespace splitfft::cpu {

inline constexpr Callback no_callback;

// A port's buffer during one repeat of a sweep.
struct Memory {
    std::array<std::byte*, 2> planes{};
    Index advance = 0;  // in elements
    const Callback* callback = &no_callback;
};

struct Access {
    const Kernels& kernels;
    Port port;  // with a map and an offset for each part, whatever its format
    bool loads;
    Linear offset, index, cofactor;
    std::vector<Slot> slots;
    int first_point;  // the coordinate of slots[0]
    Slot group_bytes;
    // If not 0, loading also does the one_sided stage for an axis of this length.
    Index one_sided_length = 0;

    const Movers& movers() const { return (loads ? kernels.loads : kernels.stores)[port.precision == Precision::f16]; }
    double factor(int part, bool negated) const {
        return negated != (part == 1 && port.conjugate) ? -port.scale : port.scale;
    }
};

}  // namespace splitfft::cpu
