#pragma once

#include <string_view>

namespace gpusim::nvidia {

// PTX has no registers or spills. The simulator's libnvrtc appends this line and what ptxas said of them.
constexpr std::string_view ptxas_report_marker = "// ptxas reports:\n";

}  // namespace gpusim::nvidia
