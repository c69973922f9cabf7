// The rider's flags that describe a transform. Their lists are slowest first.
#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/variables_map.hpp>
#include <string>
#include <vector>

#include "common/transform.h"

namespace client {

boost::program_options::options_description transform_flags();

// Flags must be spelled in full. What does not parse throws std::invalid_argument, here and below.
boost::program_options::variables_map parse_flags(const std::vector<std::string>& arguments,
                                                  const boost::program_options::options_description& flags);

// From --token, --case, or --length and the flags that go with it.
Transform transform_from(const boost::program_options::variables_map& flags);

// A flag whose values are numbers, in the order given; empty if it is absent.
Sizes sizes_of(const boost::program_options::variables_map& flags, const char* name);

// A case, a token, or a command from the bench log.
Transform parse_any(std::string_view line);

}  // namespace client
