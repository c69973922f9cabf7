// Small problems of every kind that the planner takes.
#pragma once

#include <random>
#include <string>

#include "plan/problem.h"

namespace splitfft::test {

Problem random_problem(std::mt19937& random);
std::string describe(const Problem& problem);

}  // namespace splitfft::test
