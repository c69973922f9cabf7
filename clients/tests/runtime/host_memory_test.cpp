// The host runs out of memory at each allocation in turn. A program of its own, because it replaces operator new.
#include <gtest/gtest.h>
#include <rocfft/rocfft-ext.h>

#include <atomic>
#include <complex>
#include <cstdlib>
#include <new>
#include <vector>

namespace {

std::atomic<long> allocations_before_failure = -1, live_allocations = 0;

}  // namespace

void* operator new(std::size_t bytes) {
    if (allocations_before_failure >= 0 && allocations_before_failure-- == 0) throw std::bad_alloc();
    ++live_allocations;
    return std::malloc(bytes);
}

void operator delete(void* memory) noexcept {
    if (memory != nullptr) --live_allocations;
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }

namespace {

// The status of the first call that fails.
rocfft_status transform_impulse(std::vector<std::complex<float>>& values) {
    std::ranges::fill(values, 0);
    values[0] = 1;
    const std::size_t length = values.size();
    void* data = values.data();
    rocfft_plan plan = nullptr;
    rocfft_status status = rocfft_plan_create(&plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                                              rocfft_precision_single, 1, &length, 1, nullptr);
    if (status == rocfft_status_success) status = rocfft_execute(plan, &data, nullptr, nullptr);
    rocfft_plan_destroy(plan);
    return status;
}

class HostMemory : public testing::TestWithParam<std::size_t> {};

TEST_P(HostMemory, EachAllocationMayFail) {
    std::vector<std::complex<float>> values(GetParam());
    ASSERT_EQ(transform_impulse(values), rocfft_status_success);
    long refusals = 0;
    for (long allocations = 0, left = -1; left == -1; ++allocations) {
        const long live = live_allocations;
        allocations_before_failure = allocations;
        const rocfft_status status = transform_impulse(values);
        left = allocations_before_failure.exchange(-1);
        ASSERT_LE(live_allocations, live) << "a leak at allocation " << allocations;
        if (status == rocfft_status_success) {
            for (const auto value : values) ASSERT_LT(std::abs(value - 1.0F), 1e-5) << "allocation " << allocations;
        } else {
            ASSERT_STREQ(rocfft_ext_last_error(), "The host is out of memory.") << "allocation " << allocations;
            ++refusals;
        }
    }
    EXPECT_GT(refusals, 0);
}

INSTANTIATE_TEST_SUITE_P(Cpu, HostMemory, testing::Values(12, 37), testing::PrintToStringParamName());

}  // namespace
