// The rider on several devices or ranks.
#pragma once

#include "common/ranks.h"
#include "options.h"

namespace rider {

bool is_spread(const Options& options, const client::Ranks& ranks);

// Collective. Only rank 0 prints. False if the result is wrong.
bool run_spread(Options options, const client::Ranks& ranks);

}  // namespace rider
