// --tune: see docs/tuning.md.
#pragma once

#include "options.h"

namespace rider {

// Returns whether every plan was right. Only a right one is ever saved.
bool tune(const Options& options);

}  // namespace rider
