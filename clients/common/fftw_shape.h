// A transform's axes as FFTW's guru interface takes them, in any precision.
#pragma once

#include <fftw3.h>

#include "common/transform.h"

namespace client {

struct FftwShape {
    explicit FftwShape(const Transform& transform);

    // Calls one of the planners with the dimensions, and then the arguments.
    template <typename Planner, typename... Arguments>
    auto plan(Planner planner, Arguments... arguments) const {
        return planner(static_cast<int>(dims.size()), dims.data(), static_cast<int>(loops.size()), loops.data(),
                       arguments...);
    }

    std::vector<fftw_iodim64> dims, loops;  // slowest first
    std::vector<fftw_r2r_kind> kinds;
};

}  // namespace client
