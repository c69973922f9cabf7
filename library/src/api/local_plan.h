// Plans for one device, and plans on paper.
#pragma once

#include <memory>

#include "api/handles.h"

namespace splitfft {

PrepareOptions prepare_options(const rocfft_plan_description_t& description);

// For the current device, or on paper if the description names a target.
std::unique_ptr<rocfft_plan_t> make_local_plan(const Problem& problem, const rocfft_plan_description_t& description);

// For the same device or target as the convolution, which make_local_plan made.
std::unique_ptr<rocfft_plan_t> make_filter_plan(const rocfft_plan_t& convolution);

}  // namespace splitfft
