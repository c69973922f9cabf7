// A user's list of transforms: a bench log, or a suite file.
#pragma once

#include <string>
#include <vector>

#include "plan/problem.h"

namespace splitfft {

// What it throws names the file and the line.
std::vector<Problem> read_transform_list(const std::string& path, const std::string& target);

}  // namespace splitfft
