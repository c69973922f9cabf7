// Links no GPU library: its calls bind to those that the benchmark has loaded.
#include "vkfft_module.h"

#include <algorithm>
#include <string>

// NOLINTBEGIN(readability-identifier-naming): these macros replace vendors' functions.
#if VKFFT_BACKEND == 1
#include <cuda.h>
#include <cuda_runtime.h>

// VkFFT makes a few calls of the CUDA runtime among its driver calls. With these it needs only the driver.
#define cudaMalloc(memory, bytes) cudaError_t(cuMemAlloc(reinterpret_cast<CUdeviceptr*>(memory), bytes))
#define cudaFree(memory) cudaError_t(cuMemFree(CUdeviceptr(memory)))
#define cudaMemcpy(to, from, bytes, kind) cudaError_t(cuMemcpy(CUdeviceptr(to), CUdeviceptr(from), bytes))
#define cudaDeviceSynchronize() cudaError_t(cuCtxSynchronize())
#define cudaEventCreate(event) cudaError_t(cuEventCreate(event, CU_EVENT_DEFAULT))
#define cudaEventDestroy(event) cudaError_t(cuEventDestroy(event))
#define cudaEventRecord(event, stream) cudaError_t(cuEventRecord(event, stream))
#define cudaEventSynchronize(event) cudaError_t(cuEventSynchronize(event))
#else
#include <hip/hiprtc.h>

namespace {

std::string target_option;

// Given no target, hipRTC asks a libamdhip64.so that only development packages have.
hiprtcResult compile_for_target(hiprtcProgram program) {
    const char* options[] = {target_option.c_str()};
    return hiprtcCompileProgram(program, 1, options);
}

}  // namespace

#define hiprtcCompileProgram(program, count, options) compile_for_target(program)
#endif
// NOLINTEND(readability-identifier-naming)

#include <vkFFT.h>

// VkFFT keeps pointers to the request's members.
struct splitfft::perf::VkfftPlan {
    VkfftRequest request;
    std::uint64_t main_bytes = 0;
    VkFFTApplication application{};
    bool initialised = false;
};

using splitfft::perf::VkfftPlan;
using splitfft::perf::VkfftRequest;

namespace {

void set_shape(VkFFTConfiguration& configuration, const VkfftRequest& request) {
    const int first = request.batch_is_innermost ? 1 : 0;
    configuration.FFTdim = request.rank + first;
    configuration.size[0] = request.batch;
    configuration.omitDimension[0] = first;
    std::copy_n(request.lengths.begin(), request.rank, configuration.size + first);
    configuration.numberBatches = request.batch_is_innermost ? 1 : request.batch;
}

// The main buffer is the complex one of a real transform, and else the output. VkFFT calls the other one its input,
// even where a real inverse writes to it.
void set_buffers(VkFFTConfiguration& configuration, VkfftPlan& plan) {
    VkfftRequest& request = plan.request;
    const bool real_inverse = request.real && request.inverse;
    const std::uint64_t row = request.real ? request.lengths[0] / 2 + 1 : request.lengths[0];
    plan.main_bytes =
        row * request.lengths[1] * request.lengths[2] * request.batch * (request.double_precision ? 16 : 8);
    configuration.buffer = real_inverse ? &request.input : &request.output;
    configuration.bufferSize = &plan.main_bytes;
    if (request.input == request.output) return;
    configuration.isInputFormatted = 1;
    configuration.inverseReturnToInputBuffer = real_inverse;
    configuration.inputBuffer = real_inverse ? &request.output : &request.input;
    configuration.inputBufferSize = &plan.main_bytes;
    configuration.inputBufferStride[0] = configuration.size[0];
}

}  // namespace

int vkfft_create(VkfftPlan** created, const VkfftRequest* request) {
    VkfftPlan& plan = *(*created = new VkfftPlan{*request});
#if VKFFT_BACKEND == 2
    target_option = std::string("--offload-arch=") + request->target;
#endif
    VkFFTConfiguration configuration{};
    configuration.device = &plan.request.device;  // both runtimes' handle is the ordinal
    configuration.doublePrecision = request->double_precision;
    configuration.performR2C = request->real;
    configuration.makeForwardPlanOnly = !request->inverse;
    configuration.makeInversePlanOnly = request->inverse;
    set_shape(configuration, *request);
    set_buffers(configuration, plan);
    const VkFFTResult status = initializeVkFFT(&plan.application, configuration);
    plan.initialised = status == VKFFT_SUCCESS;
    return status;
}

int vkfft_run(VkfftPlan* plan) {
    VkFFTLaunchParams parameters{};
    return VkFFTAppend(&plan->application, plan->request.inverse ? 1 : -1, &parameters);
}

void vkfft_destroy(VkfftPlan* plan) {
    if (plan->initialised) deleteVkFFT(&plan->application);
    delete plan;
}
