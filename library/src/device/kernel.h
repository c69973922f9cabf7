// All that a kernel's definition needs.
#pragma once

#include "any_length_kernel.h"
#include "compiled_kernel.h"
