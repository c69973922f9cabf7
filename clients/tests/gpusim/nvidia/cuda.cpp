// The CUDA driver's calls for devices, contexts and memory.
#include "nvidia/cuda.h"

#include <cstdio>
#include <set>

using namespace gpusim;
using namespace gpusim::nvidia;

namespace {

std::array<Context, 64> primary_contexts;
int device_of(const Context* context) { return int(context - primary_contexts.data()); }

// Each context, with one whose memory it has asked to reach.
auto& enabled_peers() { return immortal<std::set<std::pair<const Context*, const Context*>>>(); }

int allocate_as(MemoryKind kind, void** out, size_t size) {
    return size ? in_context(out_of_memory, [&] { *out = allocate(size, kind, device_of(current())); }) : invalid_value;
}

// False where the driver has no such answer.
bool describe_pointer(void* value, int which, u64 pointer) {
    enum Question { context = 1, memory_type = 2, device_pointer = 3, device_ordinal = 9 };
    constexpr int host_memory = 1, device_memory = 2;
    const Region* region = find_region(pointer);
    if (!region) return false;
    const auto give = [&](auto result) { return std::memcpy(value, &result, sizeof result) != nullptr; };
    const Context* owner = &primary_contexts[region->device];
    if (which == context) return give(owner);
    if (which == memory_type) return give(region->kind == MemoryKind::pinned ? host_memory : device_memory);
    if (which == device_ordinal) return give(region->device);
    const bool reached =
        region->kind != MemoryKind::device || owner == current() || enabled_peers().contains({current(), owner});
    return which == device_pointer && reached && give(pointer);
}

int attribute(int which) {
    const int sm = std::atoi(simulated_arch().c_str() + std::strlen("sm_")), limit = int(shared_limit());
    const std::pair<int, int> values[] = {
        {1, 1024},                   // MAX_THREADS_PER_BLOCK
        {2, 1024},                   // MAX_BLOCK_DIM_X
        {3, 1024},                   // MAX_BLOCK_DIM_Y
        {4, 64},                     // MAX_BLOCK_DIM_Z
        {5, INT32_MAX},              // MAX_GRID_DIM_X
        {6, 65535},                  // MAX_GRID_DIM_Y
        {7, 65535},                  // MAX_GRID_DIM_Z
        {8, 49152},                  // MAX_SHARED_MEMORY_PER_BLOCK
        {10, warp_lanes},            // WARP_SIZE
        {12, 65536},                 // MAX_REGISTERS_PER_BLOCK
        {13, 1755000},               // CLOCK_RATE
        {16, 132},                   // MULTIPROCESSOR_COUNT
        {36, 2619000},               // MEMORY_CLOCK_RATE
        {37, 5120},                  // GLOBAL_MEMORY_BUS_WIDTH
        {38, 50 << 20},              // L2_CACHE_SIZE
        {39, threads_per_sm},        // MAX_THREADS_PER_MULTIPROCESSOR
        {75, sm / 10},               // COMPUTE_CAPABILITY_MAJOR
        {76, sm % 10},               // COMPUTE_CAPABILITY_MINOR
        {81, limit + 1024},          // MAX_SHARED_MEMORY_PER_MULTIPROCESSOR
        {82, 65536},                 // MAX_REGISTERS_PER_MULTIPROCESSOR
        {87, 2},                     // SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO
        {88, has_unified_memory()},  // PAGEABLE_MEMORY_ACCESS
        {97, limit},                 // MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
        {106, 32},                   // MAX_BLOCKS_PER_MULTIPROCESSOR
        {115, 1},                    // MEMORY_POOLS_SUPPORTED
        {120, sm >= 90},             // CLUSTER_LAUNCH
    };
    const auto* found = std::ranges::find(values, which, &std::pair<int, int>::first);
    return found == std::end(values) ? 0 : found->second;
}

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
int cuDeviceCanAccessPeer(int* can, int device, int) { return answer(can, has_peer_access(), valid(device)); }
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
int cuCtxGetDevice(int* device) { return ready() == success ? answer(device, device_of(current()), success) : ready(); }
int cuCtxEnablePeerAccess(Context* peer) {
    return in_context(invalid_value, [&] { enabled_peers().emplace(current(), peer); });
}

int cuMemGetInfo_v2(size_t* free, size_t* total) {
    *total = capacity;
    return in_context(invalid_value, [&] { *free = capacity - counters.device_bytes; });
}
int cuMemAlloc_v2(void** out, size_t size) { return allocate_as(MemoryKind::device, out, size); }
GPUSIM_ALIAS(cuMemAllocAsync, cuMemAlloc_v2);
int cuMemAllocManaged(void** out, size_t size) { return allocate_as(MemoryKind::managed, out, size); }
int cuMemHostAlloc(void** out, size_t size) { return allocate_as(MemoryKind::pinned, out, size); }
GPUSIM_ALIAS(cuMemAllocHost_v2, cuMemHostAlloc);
int cuMemHostRegister_v2(void* start, size_t size) {
    return in_context(invalid_value, [&] { register_host_memory(start, size, device_of(current())); });
}
int cuMemHostUnregister(void* start) {
    return in_context(invalid_value, [&] { unregister_host_memory(start); });
}
int cuMemFree_v2(void* pointer) {
    return in_context(invalid_value, [&] { release(pointer); });
}
GPUSIM_ALIAS(cuMemFreeAsync, cuMemFree_v2);
GPUSIM_ALIAS(cuMemFreeHost, cuMemFree_v2);
int cuMemcpyAsync(void* to, const void* from, size_t size, Stream* stream) {
    return in_context(invalid_value, [&] { enqueue_copy(to, from, size, stream); });
}
GPUSIM_ALIAS(cuMemcpyHtoDAsync_v2, cuMemcpyAsync);
GPUSIM_ALIAS(cuMemcpyDtoHAsync_v2, cuMemcpyAsync);
GPUSIM_ALIAS(cuMemcpyDtoDAsync_v2, cuMemcpyAsync);
int cuMemcpy(void* to, const void* from, size_t size) { return cuMemcpyAsync(to, from, size, nullptr); }
GPUSIM_ALIAS(cuMemcpyHtoD_v2, cuMemcpy);
GPUSIM_ALIAS(cuMemcpyDtoH_v2, cuMemcpy);
GPUSIM_ALIAS(cuMemcpyDtoD_v2, cuMemcpy);
int cuMemcpyPeer(void* to, Context*, const void* from, Context*, size_t size) { return cuMemcpy(to, from, size); }
int cuMemcpyPeerAsync(void* to, Context*, const void* from, Context*, size_t size, Stream* stream) {
    return cuMemcpyAsync(to, from, size, stream);
}
// Takes CUDA_MEMCPY2D as 8-byte words, with device or unified addresses.
int cuMemcpy2DAsync_v2(const u64* copy, Stream* stream) {
    const auto start = [](const u64* end, u64 row) {
        return reinterpret_cast<char*>(end[4] + end[0] + (end[1] + row) * end[6]);
    };
    const u64 *from = copy, *to = copy + 7, width = copy[14], height = copy[15];
    if (width > from[6] || width > to[6]) return invalid_value;
    return in_context(invalid_value, [&] {
        for (u64 row = 0; row < height; ++row) enqueue_copy(start(to, row), start(from, row), width, stream);
    });
}
int cuMemsetD8Async(void* to, u8 value, size_t size, Stream* stream) {
    return in_context(invalid_value, [&] { enqueue_fill(to, value, size, stream); });
}
int cuMemsetD8_v2(void* to, u8 value, size_t size) { return cuMemsetD8Async(to, value, size, nullptr); }
int cuPointerGetAttribute(void* value, int which, u64 pointer) {
    bool answered = false;
    guarded(invalid_value, [&] { answered = describe_pointer(value, which, pointer); });
    return answered ? valid() : invalid_value;
}

}  // extern "C"
#pragma GCC visibility pop
