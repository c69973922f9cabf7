// HIP's calls for devices and memory.
#include "amd/hip.h"

#include <cstdio>
#include <utility>

#include "core/memory.h"

using namespace gpusim;
using namespace gpusim::amd;

namespace {

constexpr int max_threads = 1024, lds_bytes = 65536, clock_khz = 1700000, compute_units = 110, l2_bytes = 8 << 20,
              threads_per_cu = 2048, max_grid_yz = 65536;

bool is_rdna() { return simulated_arch().size() == std::strlen("gfx1100"); }
int wave_lanes() { return is_rdna() ? 32 : 64; }
bool exists(int device) { return device >= 0 && device < device_count("gfx"); }

int attribute(int which) {
    const std::pair<int, int> values[] = {
        {5, clock_khz},              // ClockRate
        {19, l2_bytes},              // L2CacheSize
        {23, 9},                     // ComputeCapabilityMajor
        {26, max_threads},           // MaxBlockDimX
        {27, max_threads},           // MaxBlockDimY
        {28, max_threads},           // MaxBlockDimZ
        {29, INT32_MAX},             // MaxGridDimX
        {30, max_grid_yz},           // MaxGridDimY
        {31, max_grid_yz},           // MaxGridDimZ
        {56, max_threads},           // MaxThreadsPerBlock
        {57, threads_per_cu},        // MaxThreadsPerMultiProcessor
        {59, 4096},                  // MemoryBusWidth
        {60, 1600000},               // MemoryClockRate
        {63, compute_units},         // MultiprocessorCount
        {65, has_unified_memory()},  // PageableMemoryAccess
        {71, 65536},                 // MaxRegistersPerBlock
        {74, lds_bytes},             // MaxSharedMemoryPerBlock
        {75, lds_bytes},             // SharedMemPerBlockOptin
        {76, lds_bytes},             // SharedMemPerMultiprocessor
        {87, wave_lanes()},          // WarpSize
        {10002, lds_bytes},          // MaxSharedMemoryPerMultiprocessor
    };
    for (const auto& [key, value] : values)
        if (key == which) return value;
    return 0;
}

// Byte offsets in hipDeviceProp_t, whose layout changed in ROCm 6.
struct PropertyLayout {
    int size, memory, lds, warp, threads, clock, cus, l2, threads_per_cu, lds_per_cu, arch;
};

int fill_properties(void* out, int device, const PropertyLayout& at) {
    if (!exists(device)) return invalid_device;
    auto* bytes = static_cast<char*>(std::memset(out, 0, at.size));
    const auto put = [&](int offset, auto value) { std::memcpy(bytes + offset, &value, sizeof value); };
    std::strcpy(bytes, "gpusim");
    std::strcpy(bytes + at.arch, (simulated_arch() + (is_rdna() ? "" : ":sramecc+:xnack-")).c_str());
    put(at.memory, capacity);
    put(at.lds, size_t{lds_bytes});
    put(at.lds_per_cu, size_t{lds_bytes});
    put(at.warp, wave_lanes());
    put(at.clock, clock_khz);
    put(at.cus, compute_units);
    put(at.l2, l2_bytes);
    put(at.threads_per_cu, threads_per_cu);
    put(at.threads,
        std::array{max_threads, max_threads, max_threads, max_threads, INT32_MAX, max_grid_yz, max_grid_yz});
    return success;
}

struct PointerAttributes {
    enum Type { unregistered, host_memory, device_memory, managed } type;
    int device;
    const void *device_pointer, *host_pointer;
    int is_managed;
    unsigned allocation_flags;
};

PointerAttributes attributes_of(const void* pointer) {
    const Region* region = find_region(u64(pointer));
    if (!region) return {PointerAttributes::unregistered, -2};
    if (region->kind == MemoryKind::device) return {PointerAttributes::device_memory, region->device, pointer};
    const bool managed = region->kind == MemoryKind::managed;
    return {managed ? PointerAttributes::managed : PointerAttributes::host_memory, region->device, pointer, pointer,
            managed};
}

int allocate_as(MemoryKind kind, void** out, size_t size) {
    *out = nullptr;
    return attempt(out_of_memory, [&] { *out = allocate(size, kind, current_device); });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int hipInit(unsigned) { return exists(0) ? success : no_device; }
int hipRuntimeGetVersion(int* version) { return answer(version, 60342134); }
GPUSIM_ALIAS(hipDriverGetVersion, hipRuntimeGetVersion);
int hipGetDeviceCount(int* count) {
    *count = device_count("gfx");
    return hipInit(0);
}
int hipGetDevice(int* device) {
    *device = current_device;
    return hipInit(0);
}
int hipDeviceGet(int* device, int ordinal) { return answer(device, ordinal); }
int hipSetDevice(int device) { return exists(device) ? answer(&current_device, device) : invalid_device; }
int hipDeviceGetName(char* name, int size, int) {
    std::snprintf(name, size, "gpusim");
    return success;
}
int hipDeviceGetAttribute(int* value, int which, int) { return answer(value, attribute(which)); }
int hipGetDevicePropertiesR0600(void* out, int device) {
    return fill_properties(out, device, {1472, 288, 296, 308, 320, 348, 388, 616, 624, 1416, 1160});
}
int hipGetDevicePropertiesR0000(void* out, int device) {
    return fill_properties(out, device, {792, 256, 264, 276, 280, 308, 336, 340, 344, 376, 396});
}
GPUSIM_ALIAS(hipGetDeviceProperties, hipGetDevicePropertiesR0000);
int hipDeviceCanAccessPeer(int* can, int, int) { return answer(can, has_peer_access()); }
int hipPeekAtLastError() { return last_error; }
int hipGetLastError() { return std::exchange(last_error, success); }
const char* hipGetErrorName(int status) { return status ? "hipErrorUnknown" : "hipSuccess"; }
const char* hipGetErrorString(int status) { return status ? "error in the simulated GPU" : "no error"; }

// These have nothing to do.
int hipDeviceReset() { return success; }
GPUSIM_ALIAS(hipDeviceEnablePeerAccess, hipDeviceReset);
GPUSIM_ALIAS(hipStreamQuery, hipDeviceReset);
GPUSIM_ALIAS(hipStreamWaitEvent, hipDeviceReset);
GPUSIM_ALIAS(hipEventSynchronize, hipDeviceReset);
GPUSIM_ALIAS(hipEventQuery, hipDeviceReset);
GPUSIM_ALIAS(hipFuncSetAttribute, hipDeviceReset);

int hipMemGetInfo(size_t* free, size_t* total) {
    *total = capacity;
    return attempt(invalid_value, [&] { *free = capacity - counters.device_bytes; });
}
int hipMalloc(void** out, size_t size) { return allocate_as(MemoryKind::device, out, size); }
GPUSIM_ALIAS(hipMallocAsync, hipMalloc);
int hipMallocManaged(void** out, size_t size) { return allocate_as(MemoryKind::managed, out, size); }
int hipHostMalloc(void** out, size_t size) { return allocate_as(MemoryKind::pinned, out, size); }
int hipHostRegister(void* start, size_t size) {
    return attempt(invalid_value, [&] { register_host_memory(start, size, current_device); });
}
int hipHostUnregister(void* start) {
    return attempt(invalid_value, [&] { unregister_host_memory(start); });
}
int hipFree(void* pointer) {
    return attempt(invalid_value, [&] { release(pointer); });
}
GPUSIM_ALIAS(hipFreeAsync, hipFree);
GPUSIM_ALIAS(hipHostFree, hipFree);
int hipPointerGetAttributes(PointerAttributes* out, const void* pointer) {
    return attempt(invalid_value, [&] { *out = attributes_of(pointer); });
}
int hipMemcpyDtoDAsync(void* to, const void* from, size_t size, Stream* stream) {
    return attempt(invalid_value, [&] { enqueue_copy(to, from, size, stream); });
}
GPUSIM_ALIAS(hipMemcpyHtoDAsync, hipMemcpyDtoDAsync);
GPUSIM_ALIAS(hipMemcpyDtoHAsync, hipMemcpyDtoDAsync);
int hipMemcpyAsync(void* to, const void* from, size_t size, int, Stream* stream) {
    return hipMemcpyDtoDAsync(to, from, size, stream);
}
GPUSIM_ALIAS(hipMemcpyWithStream, hipMemcpyAsync);
int hipMemcpy(void* to, const void* from, size_t size) { return hipMemcpyDtoDAsync(to, from, size, nullptr); }
GPUSIM_ALIAS(hipMemcpyHtoD, hipMemcpy);
GPUSIM_ALIAS(hipMemcpyDtoH, hipMemcpy);
GPUSIM_ALIAS(hipMemcpyDtoD, hipMemcpy);
int hipMemcpyPeer(void* to, int, const void* from, int, size_t size) { return hipMemcpy(to, from, size); }
int hipMemcpyPeerAsync(void* to, int, const void* from, int, size_t size, Stream* stream) {
    return hipMemcpyDtoDAsync(to, from, size, stream);
}
int hipMemcpy2DAsync(char* to, size_t to_pitch, const char* from, size_t from_pitch, size_t width, size_t height, int,
                     Stream* stream) {
    return attempt(invalid_value, [&] {
        for (size_t row = 0; row < height; ++row)
            enqueue_copy(to + row * to_pitch, from + row * from_pitch, width, stream);
    });
}
int hipMemcpy2D(char* to, size_t to_pitch, const char* from, size_t from_pitch, size_t width, size_t height, int kind) {
    return hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, nullptr);
}
int hipMemsetAsync(void* to, int value, size_t size, Stream* stream) {
    return attempt(invalid_value, [&] { enqueue_fill(to, value, size, stream); });
}
int hipMemset(void* to, int value, size_t size) { return hipMemsetAsync(to, value, size, nullptr); }

}  // extern "C"
#pragma GCC visibility pop
