// The rider's flags that describe a transform. Their lists are slowest first. What does not parse throws
// std::invalid_argument.
#pragma once

#include <string_view>

#include "common/command_line.h"

namespace client {

std::vector<FlagGroup> transform_flags();

// From --token, --case, or --length and the flags that go with it.
Transform transform_from(const CommandLine& flags);

// A case, a token, or a command from the bench log.
Transform parse_any(std::string_view line);

}  // namespace client
