// The rider on several devices or ranks.
#pragma once

#include "common/ranks.h"
#include "options.h"

namespace rider {

bool is_spread(const Options& options, const client::Ranks& ranks);

// Gives the transform its fields, if it has none, and refuses one that cannot have them.
void spread(Options& options, const client::Ranks& ranks);

}  // namespace rider
