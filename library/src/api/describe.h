// A problem as text. Its axes are in the caller's order.
#pragma once

#include <string>

#include "api/handles.h"

namespace splitfft {

// The `key: value` lines of rocfft_plan_get_print.
std::string parameter_lines(const Problem& problem);

// The command that runs the same transform in the rider.
std::string bench_command(const Problem& problem, const rocfft_plan_description_t& description);

}  // namespace splitfft
