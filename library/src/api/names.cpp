#include "api/names.h"

#include <initializer_list>

namespace splitfft {
namespace {

std::string pick(unsigned value, std::initializer_list<const char*> names) {
    return value < names.size() ? names.begin()[value] : std::to_string(value);
}

}  // namespace

std::string name_of(rocfft_transform_type type) {
    return pick(type, {"complex_forward", "complex_inverse", "real_forward", "real_inverse"});
}

std::string name_of(rocfft_precision precision) { return pick(precision, {"single", "double", "half"}); }

std::string name_of(rocfft_result_placement placement) { return pick(placement, {"inplace", "notinplace"}); }

std::string name_of(rocfft_array_type type) {
    return pick(
        type, {"complex_interleaved", "complex_planar", "real", "hermitian_interleaved", "hermitian_planar", "unset"});
}

std::string name_of(rocfft_ext_operation operation) {
    return pick(operation, {"forward", "inverse", "convolution", "correlation"});
}

std::string name_of(rocfft_ext_axis_kind kind) {
    return pick(kind, {"batch", "complex", "real", "dct1", "dct2", "dct3", "dct4", "dst1", "dst2", "dst3", "dst4"});
}

std::string name_of(rocfft_ext_normalization normalization) {
    return pick(normalization, {"none", "backward", "ortho", "forward"});
}

}  // namespace splitfft
