// libhipfft, called as PyTorch, CuPy and others call it.
#include <hipfft/hipfftXt.h>

#include <thread>

#include "common/reference.h"
#include "device_code.h"
#include "support.h"

#define EXPECT_OK(call) EXPECT_EQ(call, HIPFFT_SUCCESS) << rocfft_ext_last_error()

namespace tests {
namespace {

// Captures the execution in a graph, and launches that.
hipfftResult exec_in_graph(hipfftHandle plan, void* input, void* output, int direction) {
    hipStream_t stream = nullptr;
    hipGraph_t graph = nullptr;
    hipGraphExec_t runnable = nullptr;
    EXPECT_EQ(hipStreamCreate(&stream), hipSuccess);
    EXPECT_OK(hipfftSetStream(plan, stream));
    EXPECT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
    const hipfftResult result = hipfftXtExec(plan, input, output, direction);
    for (const hipError_t status :
         {hipStreamEndCapture(stream, &graph), hipGraphInstantiateWithFlags(&runnable, graph, 0),
          hipGraphLaunch(runnable, stream), hipStreamSynchronize(stream), hipGraphExecDestroy(runnable),
          hipGraphDestroy(graph), hipStreamDestroy(stream)})
        EXPECT_EQ(status, hipSuccess);
    EXPECT_OK(hipfftSetStream(plan, nullptr));
    return result;
}

// The buffers and the answer come from a case; the plan under test is the handle.
class Hipfft : public testing::Test {
  protected:
    void SetUp() override { EXPECT_OK(hipfftCreate(&plan)); }
    void TearDown() override { EXPECT_OK(hipfftDestroy(plan)); }

    template <typename In, typename Out, typename... Direction>
    void expect_to_compute(const char* line, hipfftResult (*exec)(hipfftHandle, In*, Out*, Direction...),
                           Direction... direction) {
        Job job(parse_case(line), make_plan(parse_case(line), "cpu"), {.give_work_buffer = false});
        EXPECT_OK(exec(plan, static_cast<In*>(job.buffers(End::input)[0]),
                       static_cast<Out*>(job.buffers(End::output)[0]), direction...));
        EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
        const Values expected = reference(job.transform(), job.input().read());
        EXPECT_LE(error_in_epsilons(job.download(End::output).read(), expected, job.transform().precision),
                  error_limit(job.transform()))
            << line;
    }

    hipfftHandle plan = nullptr;
    std::size_t work_size = SIZE_MAX;
};

TEST_F(Hipfft, AsPyTorchCallsIt) {
    std::array<long long, 2> sizes{6, 20};
    EXPECT_OK(hipfftSetAutoAllocation(plan, 0));
    EXPECT_OK(hipfftXtMakePlanMany(plan, 2, sizes.data(), nullptr, 1, 1, HIP_R_16F, nullptr, 1, 1, HIP_C_16F, 3,
                                   &work_size, HIP_C_16F));
    hipStream_t stream = nullptr;
    void* work = nullptr;
    ASSERT_EQ(hipStreamCreate(&stream), hipSuccess);
    ASSERT_EQ(hipMalloc(&work, work_size), hipSuccess);
    EXPECT_OK(hipfftSetStream(plan, stream));
    EXPECT_OK(hipfftSetWorkArea(plan, work));
    expect_to_compute("r2c f16 op 20x6 batch=3", hipfftXtExec, HIPFFT_BACKWARD);
    EXPECT_EQ(hipFree(work), hipSuccess);
    EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
}

TEST_F(Hipfft, AsCuPyCallsIt) {
    int version = 0;
    std::array sizes{4, 6}, embedding{0, 7};
    EXPECT_OK(hipfftGetVersion(&version));
    EXPECT_EQ(version, 10036);
    EXPECT_OK(hipfftSetAutoAllocation(plan, 0));
    EXPECT_OK(hipfftMakePlanMany(plan, 2, sizes.data(), embedding.data(), 5, 1, embedding.data(), 5, 1, HIPFFT_Z2Z, 5,
                                 &work_size));
    rocfft::Buffer<std::byte> work(work_size);
    EXPECT_OK(hipfftSetWorkArea(plan, work.data()));
    EXPECT_OK(hipfftSetStream(plan, nullptr));
    expect_to_compute("c2c f64 op 6x4 batch=5 istride=5x35 idist=1 ostride=5x35 odist=1", hipfftExecZ2Z,
                      HIPFFT_FORWARD);
    expect_to_compute("c2ci f64 ip 6x4 batch=5 istride=5x35 idist=1 ostride=5x35 odist=1", hipfftExecZ2Z,
                      HIPFFT_BACKWARD);
}

TEST_F(Hipfft, PackedRealDataSuitsBothPlacements) {
    EXPECT_OK(hipfftExtPlanScaleFactor(plan, 0.25));
    EXPECT_OK(hipfftMakePlan3d(plan, 3, 4, 10, HIPFFT_C2R, nullptr));
    expect_to_compute("c2r f32 op 10x4x3 scale=0.25", hipfftExecC2R);
    expect_to_compute("c2r f32 ip 10x4x3 scale=0.25", hipfftExecC2R);
}

TEST_F(Hipfft, EachTypedCall) {
    EXPECT_OK(hipfftMakePlan2d(plan, 3, 8, HIPFFT_D2Z, nullptr));
    expect_to_compute("r2c f64 ip 8x3", hipfftExecD2Z);
    EXPECT_OK(hipfftDestroy(plan));
    EXPECT_OK(hipfftPlan1d(&plan, 9, HIPFFT_Z2D, 2));
    expect_to_compute("c2r f64 op 9 batch=2", hipfftExecZ2D);
}

TEST_F(Hipfft, ALayoutThatSuitsOnePlacementWorksThere) {
    int length = 4;
    EXPECT_OK(hipfftMakePlanMany(plan, 1, &length, &length, 2, 8, &length, 1, 3, HIPFFT_R2C, 1, &work_size));
    EXPECT_EQ(work_size, 0U);
    rocfft::Buffer<float> in({2, 9, 3, 9, -1, 9, 4});
    rocfft::Buffer<std::complex<float>> out(3);
    EXPECT_OK(hipfftExecR2C(plan, in.data(), reinterpret_cast<hipfftComplex*>(out.data())));
    const auto result = out.download();
    expect_near({result.begin(), result.end()}, {8, {3, 1}, -6}, 1e-6);
    expect_to_compute("r2c f32 ip 4 istride=2", hipfftExecR2C);
}

TEST_F(Hipfft, ItLaunchesJustWhatRocfftDoes) {
    gpusim_take_counters();
    std::size_t estimate = 0, reported = 0;
    EXPECT_OK(hipfftEstimate1d(50000, HIPFFT_C2C, 1, &estimate));
    EXPECT_EQ(gpusim_take_counters().code_bytes, 0U) << "An estimate must compile nothing.";
    EXPECT_OK(hipfftMakePlan1d(plan, 50000, HIPFFT_C2C, 1, &work_size));
    EXPECT_OK(hipfftGetSize(plan, &reported));
    EXPECT_EQ(estimate, work_size);
    EXPECT_EQ(reported, work_size);

    Job job(parse_case("c2c f32 ip 50000"));
    EXPECT_EQ(work_bytes(job.plan()), work_size);
    job.execute();
    const gpusim_counters direct = gpusim_take_counters();
    expect_to_compute("c2c f32 ip 50000", hipfftExecC2C, HIPFFT_FORWARD);
    const gpusim_counters layered = gpusim_take_counters();
    EXPECT_EQ(layered.launches, direct.launches);
    EXPECT_EQ(layered.dram_bytes, direct.dram_bytes);
    EXPECT_EQ(layered.alu_instructions, direct.alu_instructions);
}

TEST_F(Hipfft, AFirstExecutionOnlyLaunches) {
    rocfft::Buffer<hipfftComplex> in(50000), out(50000);
    for (const hipfftType type : {HIPFFT_C2C, HIPFFT_R2C, HIPFFT_C2R}) {
        EXPECT_OK(hipfftMakePlan1d(plan, 50000, type, 1, nullptr));
        for (hipfftComplex* output : {in.data(), out.data()}) {
            for (const int direction : {HIPFFT_FORWARD, HIPFFT_BACKWARD}) {
                gpusim_take_counters();
                gpusim_fail_after(1000);
                EXPECT_OK(hipfftXtExec(plan, in.data(), output, direction));
                EXPECT_EQ(1000 - gpusim_fail_after(-1), gpusim_take_counters().launches);
            }
        }
    }
}

TEST_F(Hipfft, AFirstExecutionMayBeCaptured) {
    EXPECT_OK(hipfftMakePlan1d(plan, 50000, HIPFFT_C2C, 1, nullptr));
    expect_to_compute("c2ci f32 ip 50000", exec_in_graph, HIPFFT_BACKWARD);

    // Planning prepares neither this placement of unlike layouts, nor a callback.
    int length = 12;
    EXPECT_OK(hipfftMakePlanMany(plan, 1, &length, &length, 2, 24, &length, 1, 12, HIPFFT_Z2Z, 300, nullptr));
    rocfft::Buffer<double> factor(std::vector{2.0});
    void *load = address_of(DeviceFunction::load_double2), *data = factor.data();
    EXPECT_OK(hipfftXtSetCallback(plan, &load, HIPFFT_CB_LD_COMPLEX_DOUBLE, &data));
    expect_to_compute("c2c f64 ip 12 batch=300 istride=2 scale=2", exec_in_graph, HIPFFT_FORWARD);
}

TEST_F(Hipfft, ACaptureNeedsTheWorkArea) {
    rocfft::Buffer<hipfftComplex> data(50000);
    EXPECT_OK(hipfftSetAutoAllocation(plan, 0));
    EXPECT_OK(hipfftMakePlan1d(plan, 50000, HIPFFT_C2C, 1, nullptr));
    EXPECT_EQ(exec_in_graph(plan, data.data(), data.data(), HIPFFT_FORWARD), HIPFFT_NO_WORKSPACE);
    expect_to_compute("c2c f32 ip 50000", hipfftExecC2C, HIPFFT_FORWARD);
}

// The size is estimated for compiled kernels, and the any-length ones need more.
TEST_F(Hipfft, WithoutACompilerAPlanKeepsOneWorkAreaAtMost) {
    const std::size_t needed = work_bytes(make_plan(parse_case("c2c f32 ip 6000 batch=40 instant")).get());
    const ScopedVariable no_compiler("ROCFFT_HIPRTC_LIBRARY", "/missing");
    const auto bytes_kept = [&](int allocates) {
        EXPECT_OK(hipfftDestroy(plan));
        const std::uint64_t before = gpusim_take_counters().device_bytes;
        EXPECT_OK(hipfftCreate(&plan));
        EXPECT_OK(hipfftSetAutoAllocation(plan, allocates));
        EXPECT_OK(hipfftMakePlan1d(plan, 6000, HIPFFT_C2C, 40, &work_size));
        expect_to_compute("c2c f32 ip 6000 batch=40", hipfftExecC2C, HIPFFT_FORWARD);
        return gpusim_take_counters().device_bytes - before;
    };
    EXPECT_LT(bytes_kept(0), needed / 2);
    EXPECT_NEAR(bytes_kept(1), needed, 0.5 * needed);
    EXPECT_LT(work_size, needed);
}

TEST_F(Hipfft, ThreadsMayShareAHandleAndItsWorkArea) {
    EXPECT_OK(hipfftMakePlan1d(plan, 50000, HIPFFT_C2C, 1, &work_size));
    ASSERT_GT(work_size, 0U);
    std::vector<std::jthread> threads;
    for (const int direction : {HIPFFT_FORWARD, HIPFFT_BACKWARD, HIPFFT_FORWARD, HIPFFT_BACKWARD}) {
        threads.emplace_back([this, direction] {
            hipfftHandle own = nullptr;
            EXPECT_OK(hipfftPlan1d(&own, 50000, HIPFFT_C2C, 1));
            expect_to_compute(direction == HIPFFT_FORWARD ? "c2c f32 ip 50000" : "c2ci f32 ip 50000", hipfftExecC2C,
                              direction);
            EXPECT_OK(hipfftDestroy(own));
        });
    }
}

TEST_F(Hipfft, AFailedCallLeavesTheHandleAsItWas) {
    EXPECT_OK(hipfftMakePlan1d(plan, 64, HIPFFT_Z2Z, 1, nullptr));
    EXPECT_EQ(hipfftMakePlan1d(plan, 0, HIPFFT_C2C, 1, nullptr), HIPFFT_INVALID_SIZE);
    gpusim_fail_after(0);
    EXPECT_EQ(hipfftMakePlan1d(plan, 50000, HIPFFT_C2C, 1, nullptr), HIPFFT_ALLOC_FAILED);
    rocfft::Buffer<hipfftDoubleComplex> data(64);
    gpusim_fail_after(0);
    EXPECT_EQ(hipfftExecZ2Z(plan, data.data(), data.data(), HIPFFT_FORWARD), HIPFFT_EXEC_FAILED);
    expect_to_compute("c2c f64 op 64", hipfftExecZ2Z, HIPFFT_FORWARD);
}

// Constructed before the libraries have started, so destroyed after their exit handlers.
struct Survivor {
    hipfftHandle destroyed = nullptr, forgotten = nullptr;
    ~Survivor() {
        if (hipfftDestroy(destroyed) != HIPFFT_SUCCESS) std::abort();
    }
} survivor;

TEST_F(Hipfft, HandlesMayOutliveMain) {
    EXPECT_OK(hipfftPlan1d(&survivor.destroyed, 50000, HIPFFT_C2C, 1));
    EXPECT_OK(hipfftPlan1d(&survivor.forgotten, 50000, HIPFFT_C2C, 1));
}

TEST_F(Hipfft, APlanStaysWithTheDeviceOnWhichItWasMade) {
    int current = -1;
    ASSERT_EQ(hipSetDevice(1), hipSuccess);
    EXPECT_OK(hipfftMakePlan1d(plan, 64, HIPFFT_Z2Z, 1, nullptr));
    const Job on_second_device(parse_case("c2c f64 op 64"));
    ASSERT_EQ(hipSetDevice(0), hipSuccess);
    gpusim_take_counters();
    expect_to_compute("c2c f64 op 64", hipfftExecZ2Z, HIPFFT_FORWARD);
    EXPECT_EQ(gpusim_take_counters().code_bytes, 0U);
    EXPECT_EQ(hipGetDevice(&current), hipSuccess);
    EXPECT_EQ(current, 0);
}

TEST_F(Hipfft, Callbacks) {
    EXPECT_OK(hipfftMakePlan1d(plan, 64, HIPFFT_Z2Z, 1, nullptr));
    rocfft::Buffer<double> factors({2, 4});
    void *load = address_of(DeviceFunction::load_double2), *store = address_of(DeviceFunction::store_double2);
    void *load_data = factors.data(), *store_data = factors.data() + 1;
    EXPECT_EQ(hipfftXtSetCallback(plan, &load, HIPFFT_CB_LD_COMPLEX, nullptr), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(hipfftXtSetCallbackSharedSize(plan, HIPFFT_CB_LD_COMPLEX_DOUBLE, 8), HIPFFT_INVALID_VALUE);
    EXPECT_OK(hipfftXtSetCallback(plan, &load, HIPFFT_CB_LD_COMPLEX_DOUBLE, &load_data));
    EXPECT_OK(hipfftXtSetCallback(plan, &store, HIPFFT_CB_ST_COMPLEX_DOUBLE, &store_data));
    expect_to_compute("c2c f64 op 64 scale=8", hipfftExecZ2Z, HIPFFT_FORWARD);
    EXPECT_OK(hipfftXtClearCallback(plan, HIPFFT_CB_LD_COMPLEX_DOUBLE));
    expect_to_compute("c2c f64 op 64 scale=4", hipfftExecZ2Z, HIPFFT_FORWARD);
}

TEST_F(Hipfft, BadShapes) {
    const auto many = [&](int rank, int length, bool in_embedded, int stride, int distance, int batch) {
        std::array sizes{length, length, length, length};
        return hipfftMakePlanMany(plan, rank, sizes.data(), in_embedded ? sizes.data() : nullptr, stride, distance,
                                  sizes.data(), stride, distance, HIPFFT_C2C, batch, nullptr);
    };
    for (const hipfftResult result :
         {hipfftMakePlan1d(plan, 0, HIPFFT_C2C, 1, nullptr), hipfftMakePlan1d(plan, 8, HIPFFT_C2C, 0, nullptr),
          hipfftMakePlan2d(plan, 8, -1, HIPFFT_C2C, nullptr),
          hipfftEstimate3d(1 << 30, 1 << 30, 1 << 30, HIPFFT_C2C, &work_size), many(4, 8, true, 1, 8, 1),
          many(1, 0, true, 1, 8, 1), many(1, 8, true, 1, 8, -1)})
        EXPECT_EQ(result, HIPFFT_INVALID_SIZE);
    for (const hipfftResult result :
         {many(1, -8, true, 1, 8, 1), many(1, 8, false, 1, 8, 1), many(1, 8, true, -1, 8, 1),
          many(1, 8, true, 1, -8, 1), hipfftEstimate1d(8, HIPFFT_C2C, 1, nullptr)})
        EXPECT_EQ(result, HIPFFT_INVALID_VALUE);
    EXPECT_EQ(many(1, 8, true, 1, 4, 2), HIPFFT_PARSE_ERROR);
    hipfftHandle failed = plan;
    EXPECT_EQ(hipfftPlan2d(&failed, 8, 8, hipfftType{}), HIPFFT_INVALID_TYPE);
    EXPECT_EQ(failed, nullptr);

    long long length = 8;
    const auto typed = [&](hipDataType in, hipDataType out, hipDataType execution) {
        return hipfftXtGetSizeMany(plan, 1, &length, nullptr, 1, 1, in, nullptr, 1, 1, out, 1, &work_size, execution);
    };
    EXPECT_EQ(typed(HIP_R_32F, HIP_R_32F, HIP_C_32F), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(typed(HIP_C_32F, HIP_C_64F, HIP_C_32F), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(typed(HIP_C_32F, HIP_R_32F, HIP_R_32F), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(typed(static_cast<hipDataType>(3), HIP_C_32F, HIP_C_32F), HIPFFT_NOT_IMPLEMENTED);
}

TEST_F(Hipfft, BadExecutions) {
    rocfft::Buffer<hipfftComplex> data(8);
    EXPECT_EQ(hipfftExecC2C(nullptr, data.data(), data.data(), HIPFFT_FORWARD), HIPFFT_INVALID_PLAN);
    EXPECT_EQ(hipfftExecC2C(plan, data.data(), data.data(), HIPFFT_FORWARD), HIPFFT_INVALID_PLAN);
    EXPECT_OK(hipfftMakePlan1d(plan, 8, HIPFFT_C2C, 1, nullptr));
    EXPECT_EQ(hipfftExecC2C(plan, nullptr, data.data(), HIPFFT_FORWARD), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(hipfftExecC2C(plan, data.data(), data.data(), 0), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(hipfftExecC2R(plan, data.data(), &data.data()->x), HIPFFT_INVALID_PLAN);
    EXPECT_OK(hipfftDestroy(nullptr));
}

}  // namespace
}  // namespace tests
