// What a kernel does, step by step. A compiled kernel has its recipe as a constant; an any-length kernel reads it.
#pragma once

#include "arguments.h"

namespace splitfft {

enum class CallbackForm { none, pointer, source };

struct Recipe {};

struct AnyLengthArguments {
    KernelArguments<max_dims> common;
    Recipe recipe;
};

}  // namespace splitfft
