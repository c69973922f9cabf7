// Transforms drawn at random.
#pragma once

#include <random>

#include "common/suite.h"

namespace gpusim {

// Any type, length and layout.
std::vector<client::SuiteRow> draw_layouts(std::size_t count, std::mt19937& random);

// Other sizes of a suite's classes, in the same proportions: each is one of its rows with other lengths of the same
// sort, and with a batch that keeps about as much data.
std::vector<client::SuiteRow> draw_like(const std::vector<client::SuiteRow>& suite, std::size_t count,
                                        std::mt19937& random);

}  // namespace gpusim
