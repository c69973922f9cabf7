#pragma once

#include <string>

#include "common/transform.h"

namespace gpusim {

constexpr const char* columns = "result\terror\tlaunches\tpasses\tmodel\twaves\tmemory\tplan_ms\tcode_kib\tnotes";

struct Report {
    bool right = false;
    std::string row;  // the columns above
};

// Loads the library and runs one transform on it. Leaves its buffers allocated.
Report check(const std::string& library_path, const client::Transform& transform);

}  // namespace gpusim
