// The callbacks of Transform::callbacks, in the form that the current back end takes. They negate the elements at some
// offsets, so that a missed call or a wrong offset shows in the result.
#pragma once

#include "common/host_array.h"

namespace client {

// On a GPU they are source text in the description; on the CPU, functions in the execution info. Call both.
void add_callbacks(const Transform& transform, rocfft_plan_description description);
void add_callbacks(const Transform& transform, rocfft_execution_info info);

// Does to a side's values what its callback does.
Values as_called_back(const Layout& layout, Values values);

}  // namespace client
