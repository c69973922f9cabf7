// The kinds of memory that a GPU can reach, those that it cannot, and running out.
#include <cstring>

#include "vendor_calls.h"

namespace tests {
namespace {

class Memory : public GpuTest {
  protected:
    // With the input, the output and the work buffer all in `memory`, which the host can touch.
    void expect_right_in(void* memory) {
        auto* in = static_cast<std::byte*>(memory);
        HostArray output(layout_of(job().transform(), End::output));
        std::ranges::copy(job().input().planes[0], in);
        ASSERT_EQ(execute_in(memory), rocfft_status_success) << rocfft_ext_last_error();
        check(rocfft_ext_synchronize(nullptr));
        std::memcpy(output.planes[0].data(), in, output.planes[0].size());
        EXPECT_TRUE(output.read() == job().run());
    }

    rocfft_status execute_in(void* memory) {
        const auto info = rocfft::create<rocfft::InfoHandle>(rocfft_execution_info_create);
        check(
            rocfft_execution_info_set_work_buffer(info.get(), static_cast<std::byte*>(memory) + bytes / 2, bytes / 2));
        return rocfft_execute(job().plan(), &memory, nullptr, info.get());
    }

    static constexpr std::size_t bytes = 1 << 16;
    std::vector<double> pageable = std::vector<double>(bytes / sizeof(double));

  private:
    Job& job() { return job_ ? *job_ : job_.emplace(parse_case(case_with_work)); }

    std::optional<Job> job_;
};

TEST_F(Memory, Pinned) {
    void* memory = nullptr;
    ASSERT_EQ(vendor_call("hipHostMalloc", "cuMemHostAlloc", &memory, bytes, 0U), 0);
    expect_right_in(memory);
    EXPECT_EQ(vendor_call("hipHostFree", "cuMemFreeHost", memory), 0);
}

TEST_F(Memory, RegisteredByTheProgram) {
    ASSERT_EQ(vendor_call("hipHostRegister", "cuMemHostRegister_v2", pageable.data(), bytes, 0U), 0);
    expect_right_in(pageable.data());
    EXPECT_EQ(vendor_call("hipHostUnregister", "cuMemHostUnregister", pageable.data()), 0);
}

TEST_F(Memory, Managed) {
    constexpr unsigned attach_globally = 1;
    void* memory = nullptr;
    ASSERT_EQ(vendor_call("hipMallocManaged", "cuMemAllocManaged", &memory, bytes, attach_globally), 0);
    expect_right_in(memory);
    EXPECT_EQ(vendor_call("hipFree", "cuMemFree_v2", memory), 0);
}

TEST_F(Memory, PageableWorksOnlyWhereMemoryIsUnified) {
    const int pageable_access = current_backend() == rocfft_ext_backend_hip ? 65 : 88;
    for (const char* simulated : {"0", "1"}) {
        const ScopedVariable machine("GPUSIM_UNIFIED", simulated);
        int is_unified = 0;
        ASSERT_EQ(vendor_call("hipDeviceGetAttribute", "cuDeviceGetAttribute", &is_unified, pageable_access, 0), 0);
        if (is_unified != 0) {
            expect_right_in(pageable.data());
        } else {
            EXPECT_TRUE(is_refused(execute_in(pageable.data()), rocfft_status_invalid_arg_value, "not device, pinned"));
        }
    }
}

TEST_F(Memory, OfAnotherDeviceWorksOnlyWithPeerAccess) {
    if (!simulator_counters() || rocfft_ext_set_device(1) != rocfft_status_success)
        GTEST_SKIP() << "This needs two simulated devices.";
    const auto foreign = rocfft::create<rocfft::MemoryHandle>(rocfft_ext_malloc, bytes);
    void* peer = nullptr;
    vendor_call("", "cuCtxGetCurrent", &peer);
    check(rocfft_ext_set_device(0));
    {
        const ScopedVariable machine("GPUSIM_PEERS", "0");
        EXPECT_TRUE(is_refused(execute_in(foreign.get()), rocfft_status_invalid_arg_value, "another device"));
    }
    vendor_call("", "cuCtxEnablePeerAccess", peer, 0U);
    expect_right_in(foreign.get());
}

// Through every call of a plan's life, with the kernels that it would have and a work buffer that it allocates.
TEST_F(Memory, EachAllocationLoadAndLaunchMayFail) {
    void* function = vendor_function("gpusim_fail_after", "gpusim_fail_after");
    if (function == nullptr) GTEST_SKIP() << "Only a simulated GPU fails on request.";
    const auto fail_after = reinterpret_cast<decltype(&gpusim_fail_after)>(function);
    const TemporaryFile cache;
    const ScopedVariable keep_kernels("ROCFFT_RTC_CACHE_PATH", cache.path());
    const auto is_right = [] {
        check(rocfft_setup());
        check(rocfft_cleanup());  // unloads the kernels
        return Job(parse_case(case_with_work), {.give_work_buffer = false}).verify().is_right();
    };
    const auto device_bytes = [] { return simulator_counters().value_or(gpusim_counters{}).device_bytes; };
    const std::uint64_t idle = device_bytes();
    int refusals = 0;
    for (int calls = 0, left = -1; left == -1; ++calls) {
        fail_after(calls);
        try {
            EXPECT_TRUE(is_right()) << "call " << calls;  // after a failed load, other code may serve
        } catch (const rocfft::Error& error) {
            EXPECT_TRUE(is_refused(error.status(), rocfft_status_failure, " failed: ")) << "call " << calls;
            ++refusals;
        }
        left = fail_after(-1);
        EXPECT_EQ(device_bytes(), idle) << "call " << calls;
        EXPECT_TRUE(is_right()) << "after call " << calls;
    }
    EXPECT_GE(refusals, 4);
}

}  // namespace
}  // namespace tests
