// A pass as a GPU runs it: one kernel, its grid and its arguments.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "device/arguments.h"
#include "device/recipe.h"
#include "plan/target.h"
#include "plan/work.h"

namespace splitfft {

// A kernel's one parameter is the first GpuLaunch::argument_bytes of this.
using ArgumentBlock = AnyLengthArguments;

struct GpuLaunch {
    bool any_length = false;
    Index blocks = 0;  // on one grid axis; fewer than 2^31, and a multiple of `cluster`
    int threads = 0;
    int shared_bytes = 0;  // all dynamic
    int cluster = 1;       // the kernel declares it, so a plain launch will do
    // Complete but for the pointers, `first_block`, and the advance of the offsets in a repeated sweep.
    ArgumentBlock arguments{};
    std::size_t argument_bytes = 0;
    std::vector<Table> tables;  // for arguments.common.tables, in order
};

// The name stands for all of the definition. The source to compile is `#include "kernel.h"`, any callback source text,
// then the definition.
struct KernelSpec {
    std::string name, definition;

    auto operator<=>(const KernelSpec&) const = default;
};

// Source callbacks are the functions `splitfft_load_callback` and `splitfft_store_callback`. Any-length kernels take
// only the pointer form.
KernelSpec kernel_spec(const GpuLaunch& launch, CallbackForm load = CallbackForm::none,
                       CallbackForm store = CallbackForm::none);

// The whole family that Preferences::any_length uses on this target.
std::vector<KernelSpec> any_length_kernels(const Target& target);

}  // namespace splitfft
