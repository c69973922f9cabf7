// From the C interface's arguments to a valid Problem. Whatever is wrong with them throws Error.
#pragma once

#include <span>

#include "api/handles.h"

namespace splitfft {

// The axes are the lengths, then the batch.
Problem plain_problem(rocfft_result_placement placement, rocfft_transform_type type, rocfft_precision precision,
                      std::span<const std::size_t> lengths, std::size_t batch,
                      const rocfft_plan_description_t& description);

struct GeneralProblem {
    Problem transform;
    std::optional<Problem> filter;  // of a convolution
};

GeneralProblem general_problem(rocfft_result_placement placement, rocfft_ext_operation operation,
                               rocfft_precision precision, std::span<const rocfft_ext_axis> axes,
                               const rocfft_plan_description_t& description);

// The other way, for logs and printing.
rocfft_transform_type transform_type_of(const Problem& problem);
rocfft_array_type array_type_of(const Problem& problem, const Side& side);

}  // namespace splitfft
