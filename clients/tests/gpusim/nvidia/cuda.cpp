// The CUDA driver's C interface, on the simulated GPU. Every call completes before it returns.
// Like the real driver it wants a current context, and unlike it, it leaves out the 32-bit calls that lack `_v2`.
#include <atomic>
#include <cstdio>

#include "nvidia/machine.h"

using namespace gpusim;
using namespace gpusim::nvidia;

namespace {

enum Status {
    success = 0,
    invalid_value = 1,
    out_of_memory = 2,
    not_initialized = 3,
    no_device = 100,
    invalid_device = 101,
    invalid_context = 201,
    no_binary = 209,
    not_found = 500,
    launch_failed = 719
};

constexpr int threads_per_sm = 2048;

std::atomic<bool> initialized = false;
std::array<Context, 64> primary_contexts;
thread_local std::array<Context*, 64> stack;
thread_local size_t depth = 0;
Context* current() { return depth ? stack[depth - 1] : nullptr; }

int valid(int device = 0) {
    return !initialized ? not_initialized : device < 0 || device >= device_count("sm_") ? invalid_device : success;
}
int ready() { return !initialized ? not_initialized : current() ? success : invalid_context; }

int in_context(Status on_fault, const std::function<void()>& call) {
    return ready() == success ? guarded(on_fault, call) : ready();
}

// A call whose only effect is its result.
template <class T, class Value>
int answer(T* result, const Value& value, int status) {
    *result = T(value);
    return status;
}

int attribute(int which) {
    const int sm = std::atoi(simulated_arch().c_str() + std::strlen("sm_")), limit = int(shared_limit());
    const std::pair<int, int> values[] = {
        {1, 1024},             // MAX_THREADS_PER_BLOCK
        {2, 1024},             // MAX_BLOCK_DIM_X
        {3, 1024},             // MAX_BLOCK_DIM_Y
        {4, 64},               // MAX_BLOCK_DIM_Z
        {5, INT32_MAX},        // MAX_GRID_DIM_X
        {6, 65535},            // MAX_GRID_DIM_Y
        {7, 65535},            // MAX_GRID_DIM_Z
        {8, 49152},            // MAX_SHARED_MEMORY_PER_BLOCK
        {10, warp_lanes},      // WARP_SIZE
        {12, 65536},           // MAX_REGISTERS_PER_BLOCK
        {13, 1755000},         // CLOCK_RATE
        {16, 132},             // MULTIPROCESSOR_COUNT
        {36, 2619000},         // MEMORY_CLOCK_RATE
        {37, 5120},            // GLOBAL_MEMORY_BUS_WIDTH
        {38, 50 << 20},        // L2_CACHE_SIZE
        {39, threads_per_sm},  // MAX_THREADS_PER_MULTIPROCESSOR
        {75, sm / 10},         // COMPUTE_CAPABILITY_MAJOR
        {76, sm % 10},         // COMPUTE_CAPABILITY_MINOR
        {81, limit + 1024},    // MAX_SHARED_MEMORY_PER_MULTIPROCESSOR
        {82, 65536},           // MAX_REGISTERS_PER_MULTIPROCESSOR
        {87, 2},               // SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO
        {97, limit},           // MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
        {106, 32},             // MAX_BLOCKS_PER_MULTIPROCESSOR
        {115, 1},              // MEMORY_POOLS_SUPPORTED
        {120, sm >= 90},       // CLUSTER_LAUNCH
    };
    const auto* found = std::ranges::find(values, which, &std::pair<int, int>::first);
    return found == std::end(values) ? 0 : found->second;
}

// The arguments come one by one, or in `extra`: a tag, their buffer, a tag, the address of its size.
int launch_with(const Kernel& kernel, Launch config, u32 cluster, void** parameters, void** extra) {
    return in_context(launch_failed, [&] {
        if (kernel.context != current()) throw Fault(kernel.name + ": loaded in another context");
        for (const auto& [offset, size] : kernel.parameters) {
            config.arguments.resize(offset + size);
            if (parameters) std::memcpy(&config.arguments[offset], *parameters++, size);
        }
        if (extra && *static_cast<size_t*>(extra[3]) < config.arguments.size())
            throw Fault(kernel.name + ": the argument buffer is too small");
        if (extra) std::memcpy(config.arguments.data(), extra[1], config.arguments.size());
        launch(kernel, std::move(config), cluster);
    });
}

struct LaunchConfig {
    struct Attribute {
        int id, padding;
        u32 value[16];
    };
    Extent grid, block;
    u32 shared;
    Stream* stream;
    Attribute* attributes;
    u32 count;
};

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int cuInit(unsigned) {
    initialized = device_count("sm_") > 0;
    return initialized ? success : no_device;
}
// NVRTC asks, for its own cache.
int cuGetExportTable(void** table, const void*) { return answer(table, nullptr, not_found); }
int cuDriverGetVersion(int* version) { return answer(version, 13000, success); }
int cuGetErrorString(int status, const char** text) {
    return answer(text, status ? "error in the simulated GPU" : "no error", success);
}
int cuGetErrorName(int status, const char** text) {
    return answer(text, status ? "CUDA_ERROR_UNKNOWN" : "CUDA_SUCCESS", success);
}
int cuDeviceGetCount(int* count) { return answer(count, device_count("sm_"), valid()); }
int cuDeviceGet(int* device, int ordinal) { return answer(device, ordinal, valid(ordinal)); }
int cuDeviceGetName(char* name, int size, int device) {
    std::snprintf(name, size, "gpusim");
    return valid(device);
}
int cuDeviceTotalMem_v2(size_t* bytes, int device) { return answer(bytes, capacity, valid(device)); }
int cuDeviceCanAccessPeer(int* can, int device, int) { return answer(can, 1, valid(device)); }
int cuDeviceGetAttribute(int* value, int which, int device) { return answer(value, attribute(which), valid(device)); }

int cuDevicePrimaryCtxRetain(Context** context, int device) {
    return valid(device) == success ? answer(context, &primary_contexts[device], success) : valid(device);
}
int cuDevicePrimaryCtxRelease_v2(int device) { return valid(device); }
int cuCtxGetCurrent(Context** context) { return answer(context, current(), valid()); }
int cuCtxPushCurrent_v2(Context* context) {
    if (!context || depth == stack.size()) return invalid_value;
    stack[depth++] = context;
    return valid();
}
int cuCtxPopCurrent_v2(Context** context) {
    if (context) *context = current();
    if (depth == 0) return invalid_context;
    --depth;
    return success;
}
int cuCtxSetCurrent(Context* context) {
    cuCtxPopCurrent_v2(nullptr);
    return context ? cuCtxPushCurrent_v2(context) : valid();
}
int cuCtxGetId(const char* context, u64* id) { return *id = reinterpret_cast<u64>(context), success; }
int cuCtxGetDevice(int* device) {
    return ready() == success ? answer(device, current() - primary_contexts.data(), success) : ready();
}

// These have nothing to do.
int cuCtxSynchronize() { return ready(); }
GPUSIM_ALIAS(cuCtxEnablePeerAccess, cuCtxSynchronize);
GPUSIM_ALIAS(cuStreamSynchronize, cuCtxSynchronize);
GPUSIM_ALIAS(cuStreamQuery, cuCtxSynchronize);
GPUSIM_ALIAS(cuStreamWaitEvent, cuCtxSynchronize);
GPUSIM_ALIAS(cuEventSynchronize, cuCtxSynchronize);
GPUSIM_ALIAS(cuEventQuery, cuCtxSynchronize);

int cuMemGetInfo_v2(size_t* free, size_t* total) {
    *total = capacity;
    return in_context(invalid_value, [&] { *free = capacity - counters.device_bytes; });
}
int cuMemAlloc_v2(void** out, size_t size) {
    return size ? in_context(out_of_memory, [&] { *out = allocate(size); }) : invalid_value;
}
GPUSIM_ALIAS(cuMemAllocAsync, cuMemAlloc_v2);
GPUSIM_ALIAS(cuMemAllocManaged, cuMemAlloc_v2);
GPUSIM_ALIAS(cuMemAllocHost_v2, cuMemAlloc_v2);
GPUSIM_ALIAS(cuMemHostAlloc, cuMemAlloc_v2);
int cuMemFree_v2(void* pointer) {
    return in_context(invalid_value, [&] { release(pointer); });
}
GPUSIM_ALIAS(cuMemFreeAsync, cuMemFree_v2);
GPUSIM_ALIAS(cuMemFreeHost, cuMemFree_v2);
int cuMemcpy(void* to, const void* from, size_t size) {
    return in_context(invalid_value, [&] { checked_copy(to, from, size); });
}
GPUSIM_ALIAS(cuMemcpyAsync, cuMemcpy);
GPUSIM_ALIAS(cuMemcpyHtoD_v2, cuMemcpy);
GPUSIM_ALIAS(cuMemcpyDtoH_v2, cuMemcpy);
GPUSIM_ALIAS(cuMemcpyDtoD_v2, cuMemcpy);
GPUSIM_ALIAS(cuMemcpyHtoDAsync_v2, cuMemcpy);
GPUSIM_ALIAS(cuMemcpyDtoHAsync_v2, cuMemcpy);
GPUSIM_ALIAS(cuMemcpyDtoDAsync_v2, cuMemcpy);
int cuMemcpyPeer(void* to, Context*, const void* from, Context*, size_t size) { return cuMemcpy(to, from, size); }
GPUSIM_ALIAS(cuMemcpyPeerAsync, cuMemcpyPeer);
// Takes CUDA_MEMCPY2D as 8-byte words, with device or unified addresses.
int cuMemcpy2DAsync_v2(const u64* copy) {
    const auto start = [](const u64* end, u64 row) {
        return reinterpret_cast<char*>(end[4] + end[0] + (end[1] + row) * end[6]);
    };
    const u64 *from = copy, *to = copy + 7, width = copy[14], height = copy[15];
    if (width > from[6] || width > to[6]) return invalid_value;
    return in_context(invalid_value, [&] {
        for (u64 row = 0; row < height; ++row) checked_copy(start(to, row), start(from, row), width);
    });
}
int cuMemsetD8_v2(void* to, u8 value, size_t size) {
    return in_context(invalid_value, [&] { checked_fill(to, value, size); });
}
GPUSIM_ALIAS(cuMemsetD8Async, cuMemsetD8_v2);
int cuPointerGetAttribute(int* value, int which, u64 pointer) {
    constexpr int memory_type = 2, device_ordinal = 9, device_memory = 2;
    bool on_device = false;
    guarded(invalid_value, [&] { on_device = find_region(pointer) != nullptr; });
    if (!on_device || (which != memory_type && which != device_ordinal)) return invalid_value;
    return answer(value, which == memory_type ? device_memory : 0, valid());
}

int cuStreamCreate(Stream** stream, unsigned) {
    return in_context(invalid_value, [&] { *stream = new Stream; });
}
int cuStreamDestroy_v2(Stream* stream) {
    return in_context(invalid_value, [&] { delete stream; });
}
int cuStreamIsCapturing(Stream*, int* status) { return answer(status, 0, ready()); }
int cuEventCreate(Event** event, unsigned) {
    return in_context(invalid_value, [&] { *event = new Event; });
}
int cuEventDestroy_v2(Event* event) {
    return in_context(invalid_value, [&] { delete event; });
}
int cuEventRecord(Event* event, Stream*) { return answer(event, Clock::now(), ready()); }
int cuEventElapsedTime(float* ms, Event* start, Event* stop) {
    return answer(ms, milliseconds_between(*start, *stop), ready());
}
GPUSIM_ALIAS(cuEventElapsedTime_v2, cuEventElapsedTime);

int cuModuleLoadData(Module** module, const char* image) {
    return in_context(no_binary, [&] {
        if (image[0] == 0x7f) throw Fault("a cubin cannot run here: compile through this folder's libnvrtc");
        *module = new Module(image);
        for (auto& [name, kernel] : (*module)->kernels) kernel.context = current();
    });
}
GPUSIM_ALIAS(cuModuleLoadDataEx, cuModuleLoadData);
int cuModuleUnload(Module* module) {
    return in_context(invalid_value, [&] { delete module; });
}
int cuModuleGetFunction(Kernel** kernel, Module* module, const char* name) {
    return in_context(not_found, [&] { *kernel = &named(module->kernels, name); });
}
int cuModuleGetGlobal_v2(void** pointer, size_t* size, Module* module, const char* name) {
    return in_context(not_found, [&] {
        *pointer = named(module->variables, name).data();
        if (size) *size = named(module->variables, name).size();
    });
}
int cuFuncGetAttribute(int* value, unsigned which, Kernel* kernel) {
    const u32 values[] = {kernel->max_threads, kernel->static_shared, 0, kernel->local_bytes};
    return answer(value, which < std::size(values) ? values[which] : 0, ready());
}
int cuFuncSetAttribute(Kernel* kernel, int which, u32 value) {
    constexpr int max_dynamic_shared = 8, non_portable_cluster = 14;
    if (which == max_dynamic_shared && kernel->static_shared + value > shared_limit()) return invalid_value;
    return in_context(invalid_value, [&] {
        if (which == max_dynamic_shared) kernel->dynamic_shared_limit = value;
        if (which == non_portable_cluster) kernel->large_clusters = value != 0;
    });
}
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel, u32 threads, size_t shared) {
    return answer(blocks,
                  std::min(threads_per_sm / threads, blocks_by_shared_memory(kernel->static_shared + u32(shared))),
                  ready());
}
int cuLaunchKernel(Kernel* kernel, u32 gx, u32 gy, u32 gz, u32 bx, u32 by, u32 bz, u32 shared, Stream*,
                   void** parameters, void** extra) {
    return launch_with(*kernel, {{gx, gy, gz}, {bx, by, bz}, shared, {}}, kernel->cluster, parameters, extra);
}
int cuLaunchKernelEx(const LaunchConfig* config, Kernel* kernel, void** parameters, void** extra) {
    constexpr int cluster_dimension = 4;
    u32 cluster = kernel->cluster;
    for (u32 i = 0; i < config->count; ++i)
        if (config->attributes[i].id == cluster_dimension) cluster = config->attributes[i].value[0];
    return launch_with(*kernel, {config->grid, config->block, config->shared, {}}, cluster, parameters, extra);
}

}  // extern "C"
#pragma GCC visibility pop
