#include "runtime/gpu/gpu_device.h"

#include <algorithm>

#include "runtime/gpu/executable.h"

namespace splitfft {

GpuDevice::GpuDevice(const Gpu& gpu)
    : gpu_(gpu), target_(gpu_target(gpu.driver.processor(gpu.context.ordinal))), resources_(gpu, target_.name) {}

Reach GpuDevice::reach(const void* pointer, void* stream) const {
    const Reach reach = gpu_.driver.reach(pointer, gpu_.context);
    if (reach != Reach::unknown_memory) return reach;
    // Memory that a graph allocates does not exist while the graph is captured.
    return gpu_.driver.reaches_pageable_memory(ordinal()) || is_capturing(stream) ? Reach::yes : reach;
}

bool GpuDevice::is_capturing(void* stream) const {
    int status = 0;
    call(gpu_.driver.is_capturing, stream, &status);
    return status != 0;
}

std::string GpuDevice::name() const {
    char name[256] = {};
    gpu_.driver.device_name(name, sizeof name - 1, ordinal());
    return name;
}

std::size_t GpuDevice::free_bytes() {
    std::size_t free = 0, total = 0;
    call(gpu_.driver.memory_info, &free, &total);
    return free;
}

std::unique_ptr<Executable> GpuDevice::make_executable(const Problem& problem, const PrepareOptions& options) {
    return make_gpu_executable(shared_from_this(), problem, options);
}

void GpuDevice::copy(void* to, const void* from, std::size_t bytes, void* stream) {
    const ContextScope scope = gpu_.enter();
    if (bytes > 0) gpu_.driver.copy(to, from, bytes, stream);
}

void GpuDevice::synchronize(void* stream) {
    const OutsideCaptures outside(gpu_.driver);
    call(gpu_.driver.synchronize_stream, stream);
}

double GpuDevice::milliseconds_between(void* start, void* stop) {
    float milliseconds = 0;
    call(gpu_.driver.synchronize_event, stop);
    call(gpu_.driver.elapsed_time, &milliseconds, start, stop);
    return milliseconds;
}

bool GpuDevice::connect(Device& peer) {
    const Context& other = dynamic_cast<GpuDevice&>(peer).gpu_.context;
    if (other == gpu_.context) return true;
    const ContextScope scope = gpu_.enter();
    int can_reach = 0;
    gpu_.driver.can_reach_peer(&can_reach, ordinal(), other.ordinal);
    if (can_reach == 0) return false;
    const int status = gpu_.driver.enable_peer(other);
    return status == 0 || status == status_peer_already_enabled;
}

void GpuDevice::copy_rows(const RowCopy& rows, void* stream) {
    constexpr std::size_t largest_pitch = INT32_MAX;
    if (std::max(rows.to_pitch, rows.from_pitch) > largest_pitch) return Device::copy_rows(rows, stream);
    const ContextScope scope = gpu_.enter();
    gpu_.driver.copy_rows(rows, stream);
}

void* GpuDevice::allocate_pinned(std::size_t bytes) {
    const OutsideCaptures outside(gpu_.driver);
    void* memory = nullptr;
    call(gpu_.driver.allocate_pinned, &memory, bytes, 0U);
    return memory;
}

// The default flags give a stream that is ordered with the default one, and an event that keeps time.
void* GpuDevice::create(const Driver::Call<void**, unsigned>& function) const {
    void* handle = nullptr;
    call(function, &handle, 0U);
    return handle;
}

}  // namespace splitfft
