// From a transform to the library's plan. Failures throw rocfft::Error.
#pragma once

#include <rocfft/rocfft.hpp>
#include <string>

#include "common/transform.h"

namespace client {

// All of the transform that a description holds, but for its callbacks. A layout that is the default is left unsaid.
rocfft::DescriptionHandle describe(const Transform& transform);

// The description is describe(transform), with whatever the caller has added.
rocfft::PlanHandle make_plan(const Transform& transform, rocfft_plan_description description);

// For the current device, or on paper for a target.
rocfft::PlanHandle make_plan(const Transform& transform, const std::string& target = "");

using rocfft::explain;
using rocfft::work_bytes;

rocfft_ext_backend current_backend();
rocfft_ext_device_info current_device_info();

}  // namespace client
