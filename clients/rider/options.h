// The rider's command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/job.h"

namespace rider {

struct Options {
    client::Transform transform;
    client::JobOptions job;
    std::string token;        // as given
    std::string target;       // plan on paper for this, and run nothing
    std::string tuning_file;  // tune, and write the result to this
    std::size_t trials = 1, verbosity = 0;
    std::optional<int> device;
    client::Sizes in_grid, out_grid;  // as given
    bool ramp_input = false, verify = false, explain = false, skip_if_too_large = true;
};

// Nothing, once it has printed the help or the version. Throws std::invalid_argument.
std::optional<Options> read_options(const std::vector<std::string>& arguments);

}  // namespace rider
