// One side of a transform in host memory, laid out as on the device.
#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "common/transform.h"

namespace client {

// Packed, with the first axis fastest. Real data has zero imaginary parts.
using Values = std::vector<std::complex<long double>>;
using Bytes = std::vector<std::byte>;

struct HostArray {
    // All bits are set at first, which is NaN in every precision.
    explicit HostArray(const Layout& shape, std::size_t least_bytes = 0);

    // Rounds to the layout's precision.
    void write(const Values& values);
    Values read() const;
    // Uniform in [-0.5, 0.5). Neither needs memory for Values.
    void fill_random(std::uint64_t seed);
    void fill_ramp();
    // Sets every element back to all bits, and leaves the gaps between them.
    void erase();
    bool is_blank() const;

    Layout layout;
    std::vector<Bytes> planes;
};

// The relative L2 error in units of the precision's epsilon; infinite if a value is NaN.
double error_in_epsilons(const Values& actual, const Values& expected, rocfft_precision precision);

}  // namespace client
