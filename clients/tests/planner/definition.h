// What a Problem means, straight from the sums that define it.
#pragma once

#include <complex>
#include <functional>
#include <vector>

#include "plan/problem.h"

namespace splitfft::test {

using Value = std::complex<double>;
using Coordinates = std::vector<Index>;

// A dense array with one dimension for each axis of a problem, the first one fastest.
struct Array {
    Coordinates extents;
    std::vector<Value> values;

    explicit Array(Coordinates sizes);
    void each(const std::function<void(const Coordinates&, Value&)>& visit);
};

// `input` has the extents that the input holds, and so has the result for the output. `filter` gives the filter's
// value.
Array evaluate(const Problem& problem, Array input, const std::function<Value(const Coordinates&)>& filter);

}  // namespace splitfft::test
