// The simulator on kernels whose counts and faults are known. Other tests trust it to notice these.
#include <dlfcn.h>
#include <gpusim/counters.h>
#include <gtest/gtest.h>

#include <numeric>

namespace {

constexpr unsigned threads = 128;

constexpr const char* source = R"(
#ifdef __CUDACC_RTC__
#define KERNEL extern "C" __global__ void __launch_bounds__(1024)
#define SHARED __shared__
#define THREAD threadIdx.x
#define BARRIER __syncthreads()
#else
#define KERNEL extern "C" __attribute__((global)) void
#define SHARED __attribute__((shared))
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BARRIER __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"); __builtin_amdgcn_s_barrier(); \
                __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup")
#endif
extern SHARED unsigned tile[];
KERNEL gather(unsigned* data, unsigned stride) { data[THREAD] = data[4096 + THREAD * stride]; }
KERNEL reverse(unsigned* data, unsigned stride) {
    tile[THREAD * stride] = data[THREAD];
    BARRIER;
    data[THREAD] = tile[(127 - THREAD) * stride];
}
KERNEL race(unsigned* data, unsigned stride) {
    tile[THREAD * stride] = data[THREAD];
    data[THREAD] = tile[(127 - THREAD) * stride];
}
KERNEL collatz(unsigned* data, unsigned) {
    unsigned steps = 0;
    for (unsigned n = data[THREAD] + 1; n != 1; ++steps) n = n % 2 ? 3 * n + 1 : n / 2;
    data[THREAD] = steps;
}
#ifdef __CUDACC_RTC__
KERNEL hoard(unsigned* data, unsigned) {
    unsigned kept[96];
    _Pragma("unroll") for (int i = 0; i < 96; ++i) kept[i] = ((volatile unsigned*)data)[THREAD + i];
    _Pragma("unroll") for (int i = 0; i < 96; ++i) ((volatile unsigned*)data)[4096 + THREAD] = kept[95 - i];
}
#endif
)";

std::string arch() { return std::getenv("GPUSIM_ARCH"); }
bool is_nvidia() { return arch().starts_with("sm_"); }

template <class... Arguments>
int call(void* library, const std::string& name, Arguments... arguments) {
    return reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name.c_str()))(arguments...);
}

// The two vendors' calls differ only in their names.
template <class... Arguments>
int gpu(const char* hip, const char* cuda, Arguments... arguments) {
    return call(RTLD_DEFAULT, is_nvidia() ? cuda : hip, arguments...);
}

std::string compile() {
    void* compiler = dlopen(is_nvidia() ? NVRTC : HIPRTC, RTLD_NOW);
    const std::string prefix = is_nvidia() ? "nvrtc" : "hiprtc",
                      getter = prefix + (is_nvidia() ? "GetCUBIN" : "GetCode");
    const std::string target = (is_nvidia() ? "-arch=" : "--offload-arch=") + arch();
    const char* const options[] = {target.c_str()};
    void* program = nullptr;
    std::size_t size = 0;
    call(compiler, prefix + "CreateProgram", &program, source, "kernels", 0, nullptr, nullptr);
    EXPECT_EQ(call(compiler, prefix + "CompileProgram", program, 1, &options[0]), 0);
    call(compiler, getter + "Size", program, &size);
    std::string code(size, '\0');
    call(compiler, getter, program, code.data());
    call(compiler, prefix + "DestroyProgram", &program);
    return code;
}

class Simulator : public testing::Test {
  protected:
    static constexpr unsigned words = 8192;

    void SetUp() override {
        static const std::string code = compile();
        if (void* context = nullptr; is_nvidia()) {
            call(RTLD_DEFAULT, "cuInit", 0);
            call(RTLD_DEFAULT, "cuDevicePrimaryCtxRetain", &context, 0);
            call(RTLD_DEFAULT, "cuCtxSetCurrent", context);
        }
        ASSERT_EQ(gpu("hipModuleLoadData", "cuModuleLoadData", &module, code.data()), 0);
        ASSERT_EQ(gpu("hipMalloc", "cuMemAlloc_v2", &data, words * sizeof *data), 0);
        std::iota(data, data + words, 0);
    }

    void TearDown() override {
        gpu("hipFree", "cuMemFree_v2", data);
        gpu("hipModuleUnload", "cuModuleUnload", module);
        EXPECT_EQ(gpusim_take_counters().device_bytes, 0U);
    }

    bool run(const char* name, unsigned stride, unsigned shared_bytes = 16384) {
        void* kernel = nullptr;
        EXPECT_EQ(gpu("hipModuleGetFunction", "cuModuleGetFunction", &kernel, module, name), 0);
        void* parameters[] = {&data, &stride};
        gpusim_take_counters();
        const int status = gpu("hipModuleLaunchKernel", "cuLaunchKernel", kernel, 1, 1, 1, threads, 1, 1, shared_bytes,
                               nullptr, &parameters[0], nullptr);
        counted = gpusim_take_counters();
        return status == 0;
    }

    void* module = nullptr;
    unsigned* data = nullptr;
    gpusim_counters counted{};
};

TEST_F(Simulator, CountsWholeLinesOfMemory) {
    ASSERT_TRUE(run("gather", 1));
    EXPECT_EQ(data[5], 4096U + 5);
    EXPECT_EQ(counted.dram_bytes, threads * (4 + 4));
    ASSERT_TRUE(run("gather", 32));
    EXPECT_EQ(counted.dram_bytes, threads * (64 + 4));
    ASSERT_TRUE(run("gather", 0));
    EXPECT_EQ(counted.dram_bytes, 64 + threads * 4);
    const unsigned waves = threads / (arch() == "gfx90a" ? 64 : 32);
    EXPECT_EQ(counted.request_bytes, waves * 64 + threads * 4);
}

TEST_F(Simulator, CountsBankConflicts) {
    for (const unsigned stride : {1, 2, 3, 32}) {
        ASSERT_TRUE(run("reverse", stride));
        EXPECT_EQ(counted.lds_cycles, 2 * threads / 32 * std::gcd(stride, 32U)) << stride;
    }
}

TEST_F(Simulator, FindsARaceOnlyWithoutABarrier) {
    ASSERT_TRUE(run("reverse", 1));
    EXPECT_EQ(data[0], 127U);
    EXPECT_EQ(counted.lds_races, 0U);
    ASSERT_TRUE(run("race", 1));
    EXPECT_GT(counted.lds_races, 0U);
}

TEST_F(Simulator, FindsAccessesOutOfBounds) {
    EXPECT_FALSE(run("gather", 33));
    EXPECT_TRUE(!run("reverse", 1, 256) || counted.lds_overruns > 0);
}

TEST_F(Simulator, RunsLanesThatDiverge) {
    ASSERT_TRUE(run("collatz", 0));
    for (const auto& [n, steps] : {std::pair{1, 0U}, {6, 8U}, {27, 111U}, {97, 118U}}) EXPECT_EQ(data[n - 1], steps);
}

TEST_F(Simulator, PassesOnWhatPtxasSpills) {
    ASSERT_TRUE(run("gather", 1));
    EXPECT_EQ(counted.spill_bytes, 0U);
    if (!is_nvidia()) return;
    ASSERT_TRUE(run("hoard", 0));
    EXPECT_GT(counted.spill_bytes, 0U);
}

TEST_F(Simulator, ACaptureForbidsWhatTheRuntimesForbid) {
    void *stream = nullptr, *memory = nullptr;
    gpu("hipStreamCreateWithFlags", "cuStreamCreate", &stream, 0);
    const auto survives = [&](const auto& action) {
        void* graph = nullptr;
        EXPECT_EQ(gpu("hipStreamBeginCapture", "cuStreamBeginCapture_v2", stream, 0), 0);
        action();
        const int status = gpu("hipStreamEndCapture", "cuStreamEndCapture", stream, &graph);
        gpu("hipGraphDestroy", "cuGraphDestroy", graph);
        return status == 0;
    };
    const auto allocate = [&] { gpu("hipMalloc", "cuMemAlloc_v2", &memory, std::size_t{8}); };
    EXPECT_FALSE(survives(allocate));
    int relaxed = 2;
    gpu("hipThreadExchangeStreamCaptureMode", "cuThreadExchangeStreamCaptureMode", &relaxed);
    EXPECT_TRUE(survives(allocate));
    EXPECT_FALSE(survives([&] { gpu("hipStreamSynchronize", "cuStreamSynchronize", stream); }));
    EXPECT_FALSE(survives([] { gpu("hipDeviceSynchronize", "cuCtxSynchronize"); }));
    EXPECT_FALSE(survives([&] { run("gather", 1); })) << "on the default stream";
    gpu("hipThreadExchangeStreamCaptureMode", "cuThreadExchangeStreamCaptureMode", &relaxed);
    gpu("hipFree", "cuMemFree_v2", memory);
    gpu("hipStreamDestroy", "cuStreamDestroy_v2", stream);
}

TEST_F(Simulator, FailsTheCallThatItIsToldTo) {
    gpusim_fail_after(1);
    EXPECT_TRUE(run("gather", 1));
    EXPECT_FALSE(run("gather", 1));
    EXPECT_TRUE(run("gather", 1));
    EXPECT_EQ(gpusim_fail_after(-1), -1);
}

}  // namespace
