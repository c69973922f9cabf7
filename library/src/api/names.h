// The interface's enumerators as words, for messages and logs. One that is out of range gives its number.
#pragma once

#include <rocfft/rocfft-ext.h>

#include <string>

namespace splitfft {

std::string name_of(rocfft_transform_type type);
std::string name_of(rocfft_precision precision);
std::string name_of(rocfft_result_placement placement);
std::string name_of(rocfft_array_type type);
std::string name_of(rocfft_ext_operation operation);
std::string name_of(rocfft_ext_axis_kind kind);
std::string name_of(rocfft_ext_normalization normalization);

}  // namespace splitfft
