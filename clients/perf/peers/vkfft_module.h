// VkFFT is a header that is compiled for one GPU runtime, so each build of it is a module that the benchmark loads.
#pragma once

#include <array>
#include <cstdint>

namespace splitfft::perf {

// Packed data, with rows padded for a real transform in place. Lengths are fastest first.
struct VkfftRequest {
    std::uint64_t rank = 1, batch = 1;
    std::array<std::uint64_t, 3> lengths{1, 1, 1};
    bool batch_is_innermost = false, real = false, inverse = false, double_precision = false;
    void *input = nullptr, *output = nullptr;
    int device = 0;
    const char* target = "";
};

struct VkfftPlan;

}  // namespace splitfft::perf

// Statuses are VkFFT's, where 0 is success. A plan must be destroyed even if its creation failed.
extern "C" {
int vkfft_create(splitfft::perf::VkfftPlan** created, const splitfft::perf::VkfftRequest* request);
int vkfft_run(splitfft::perf::VkfftPlan* plan);
void vkfft_destroy(splitfft::perf::VkfftPlan* plan);
}
