// A simulated GPU's launches, pointers and memory.
#include <gpusim/counters.h>
#include <malloc.h>

#include "rtc/store_chain.h"
#include "runtime/gpu/gpu_device.h"
#include "support.h"

namespace splitfft {
namespace {

class GpuDevices : public RuntimeTest {
  protected:
    std::shared_ptr<GpuDevice> device = std::dynamic_pointer_cast<GpuDevice>(current_device());

    // So that no test waits for a compiler twice.
    void store_any_length_kernel() {
        const KernelSource kernel = kernel_for(8, {.any_length = true});
        write_store_with(folder / "system.db", kernel, code_for(kernel));
        set("ROCFFT_RTC_SYS_CACHE_PATH", folder / "system.db");
        remove_compilers();
    }
};

std::uint64_t device_bytes() { return gpusim_take_counters().device_bytes; }

TEST_F(GpuDevices, ALargeGridIsLaunchedInSlices) {
    constexpr Index length = 6, batch = 2000;
    const auto plan = device->prepare(simple_problem(length, batch), {});
    const GpuLaunch& launch = *plan->plan().sweeps.at(0).passes.at(0).launch;
    ASSERT_GT(launch.blocks, 3);
    const Index before = std::exchange(device->gpu().driver.most_threads, Index{3} * launch.threads + 1);
    gpusim_take_counters();
    expect_right(*device, *plan, length, batch);
    device->gpu().driver.most_threads = before;
    EXPECT_EQ(gpusim_take_counters().launches, (launch.blocks + 2) / 3);
}

TEST_F(GpuDevices, ASweepRepeatsOverChunks) {
    constexpr Index length = 4096, batch = 4;
    const Preferences chunked{.tile_bytes = 8192, .chunk_bytes = length * 8};
    const auto plan = device->prepare(simple_problem(length, batch), {.preferences = chunked});
    ASSERT_GT(plan->plan().sweeps.at(0).repeats, 1) << explain(plan->plan(), device->target());
    expect_right(*device, *plan, length, batch);
}

TEST_F(GpuDevices, PointersThatWouldFaultAreRefused) {
    const auto plan = device->prepare(simple_problem(6), {});
    auto* memory = static_cast<char*>(device->allocate(1024));
    const auto failure_with = [&](void* input) {
        return failure_of([&] { plan->run({.input = {input}, .output = {memory + 512}}); });
    };
    alignas(8) char on_host[256] = {};
    gpusim_take_counters();
    EXPECT_THAT(failure_with(on_host), HasSubstr("not device, pinned or managed memory"));
    EXPECT_THAT(failure_with(nullptr), HasSubstr("null"));
    EXPECT_THAT(failure_with(memory + 2), HasSubstr("not aligned"));
    EXPECT_EQ(gpusim_take_counters().launches, 0);
    EXPECT_EQ(failure_with(memory + 4).empty(), device->target().backend == Backend::hip);
    EXPECT_EQ(failure_with(memory + 8), "");
    device->release(memory);
}

TEST_F(GpuDevices, APlanStaysOnItsDevice) {
    const auto second = device_at(1);
    const auto plan = second->prepare(simple_problem(6), {});
    expect_right(*second, *plan, 6);
    EXPECT_EQ(current_device()->ordinal(), 0);
    make_current(1);
    EXPECT_EQ(current_device(), second);
    make_current(0);
    EXPECT_THAT(failure_of([] { device_at(2); }), HasSubstr("no device 2"));
}

TEST_F(GpuDevices, PlansShareKernelsAndTables) {
    store_any_length_kernel();
    const std::uint64_t idle = device_bytes();
    auto first = device->prepare(simple_problem(101), {.instant = true});
    const std::uint64_t with_one = device_bytes();
    auto second = device->prepare(simple_problem(101, 5), {.instant = true});
    const gpusim_counters after = gpusim_take_counters();
    EXPECT_GT(with_one, idle);
    EXPECT_EQ(after.device_bytes, with_one);
    EXPECT_EQ(after.code_bytes, 0);
    first.reset();
    release_idle_resources();
    expect_right(*device, *second, 101, 5);
    second.reset();
    EXPECT_EQ(device_bytes(), idle);
}

TEST_F(GpuDevices, EachAllocationLoadAndLaunchMayFail) {
    store_any_length_kernel();
    const auto whole_life = [] { plan_and_check(101, {.instant = true}); };
    const std::uint64_t idle = device_bytes();
    int refusals = 0;
    for (int calls = 0;; ++calls) {
        release_idle_resources();
        gpusim_fail_after(calls);
        const std::string failure = failure_of(whole_life);
        if (gpusim_fail_after(-1) != -1) break;
        refusals += failure.empty() ? 0 : 1;  // after a failed load the next store may serve
        EXPECT_EQ(device_bytes(), idle) << "call " << calls << ": " << failure;
        EXPECT_EQ(failure_of(whole_life), "") << "after call " << calls;
    }
    EXPECT_GE(refusals, 5);
}

void expect_a_flat_heap(Device& device) {
    const auto plan_lengths = [&](Index first, Index end) {
        for (Index length = first; length < end; ++length) device.prepare(simple_problem(length), {.instant = true});
        return mallinfo2().uordblks + mallinfo2().hblkhd;
    };
    const std::size_t warm = plan_lengths(2, 1002);
    EXPECT_LT(plan_lengths(1002, 6002), warm + (1 << 20));
}

TEST(Cpu, SixThousandPlansLeaveMemoryFlat) { expect_a_flat_heap(*cpu_device()); }

TEST_F(GpuDevices, SixThousandPlansLeaveMemoryFlat) {
    store_any_length_kernel();
    const std::uint64_t idle = device_bytes();
    expect_a_flat_heap(*device);
    EXPECT_EQ(device_bytes(), idle);
}

// One kernel under many keys stands in for many kernels.
TEST_F(GpuDevices, DestroyingAPlanUnloadsAllButTheMostRecentKernels) {
    auto plan = device->prepare(simple_problem(6), {});
    KernelSource source = kernel_for(6);
    const std::string code = code_for(source);
    std::vector<std::weak_ptr<const LoadedKernel>> loaded;
    for (std::size_t number = 0; number < GpuResources::kept_kernels + 10; ++number) {
        source.key = std::to_string(number);
        add_to_user_cache(device->target().name, source, code);
        loaded.push_back(device->resources().kernels({source}).at(0));
    }
    const auto is_gone = [](const auto& kernel) { return kernel.expired(); };
    EXPECT_EQ(std::ranges::count_if(loaded, is_gone), 0) << "planning must not wait for the device";
    plan.reset();
    EXPECT_EQ(std::ranges::count_if(loaded, is_gone), 10);
    EXPECT_TRUE(is_gone(loaded[9]) && !is_gone(loaded[10]));
}

}  // namespace
}  // namespace splitfft
