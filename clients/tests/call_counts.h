// Counting the calls of callbacks, which add 1 to the int at their offset in their data.
#pragma once

#include "support.h"

namespace tests {

// The functions are null if the job's plan has them as source text.
void expect_one_call_each(Job& job, void* load, void* store);

}  // namespace tests
