// What a program does with its GPU's own runtime, real or simulated, without the tests being linked to either vendor's.
#pragma once

#include "support.h"

namespace tests {

// Of the runtime that the library has loaded. Null if it lacks the function, and on the CPU.
void* vendor_function(const char* hip_name, const char* cuda_name);

// For calls that differ only in name. Returns the status.
template <typename... Arguments>
int vendor_call(const char* hip_name, const char* cuda_name, Arguments... arguments) {
    void* function = vendor_function(hip_name, cuda_name);
    return function != nullptr ? reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) : -1;
}

// Skips on the CPU. On a GPU it gives the thread the context that NVIDIA's calls need.
class GpuTest : public testing::Test {
  protected:
    void SetUp() override {
        if (is_cpu()) GTEST_SKIP() << "There is no GPU.";
        check(rocfft_ext_set_device(0));
    }
};

}  // namespace tests
