// The right answer, from FFTW's guru interface in long double.
#pragma once

#include "common/host_array.h"

namespace client {

// With the transform's padding, cropping, normalisation and scale, but not its callbacks. A convolution also takes its
// plain filter. Any thread may call this.
Values reference(const Transform& transform, const Values& input, const Values& filter = {});

// Input for a real inverse that is a true spectrum, for libraries that demand one.
Values hermitian_input(const Transform& real_inverse, std::uint64_t seed);

// A convolution's plain filter, and its spectrum as rocfft_ext_execution_info_set_filter takes it.
struct Filter {
    Values taps;
    Bytes spectrum;
};
Filter random_filter(const Transform& convolution);

}  // namespace client
