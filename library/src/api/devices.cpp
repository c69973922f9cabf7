// The entry points for back ends, devices, memory, streams and events.
#include <fmt/core.h>
#include <rocfft/rocfft-ext.h>

#include <cstdio>
#include <functional>
#include <map>

#include "api/guard.h"
#include "runtime/device.h"
#include "support/fork_safe_mutex.h"

using namespace splitfft;

namespace {

// The interface's numbers are one more, after the default.
static_assert(rocfft_ext_backend_hip == static_cast<int>(Backend::hip) + 1);
static_assert(rocfft_ext_backend_cpu == static_cast<int>(Backend::cpu) + 1);

enum class Kind { memory, stream, event };

// The device of everything that these calls made, so that it goes back there whichever device is current.
using Owners = std::map<std::pair<Kind, void*>, std::shared_ptr<Device>>;

// Under its mutex. Never destroyed: callers free memory from their static destructors.
Owners& owners() {
    static auto* const all = new Owners;
    return *all;
}

template <typename Make>
void* make_on_current_device(Kind kind, const Make& make) {
    const std::shared_ptr<Device> device = current_device();
    void* handle = std::invoke(make, *device);
    const std::scoped_lock lock(ForkSafeMutex<Owners>::get());
    if (handle != nullptr) owners()[{kind, handle}] = device;
    return handle;
}

// The caller's own streams and events are taken to be on the current device.
std::shared_ptr<Device> device_of(Kind kind, void* handle) {
    std::unique_lock lock(ForkSafeMutex<Owners>::get());
    if (const auto found = owners().find({kind, handle}); found != owners().end()) return found->second;
    lock.unlock();
    return current_device();
}

std::shared_ptr<Device> take_back(Kind kind, void* handle, const char* maker) {
    const std::scoped_lock lock(ForkSafeMutex<Owners>::get());
    auto entry = owners().extract({kind, handle});
    if (entry.empty()) {
        throw Error(fmt::format("{} did not come from {}, or was given back already.", handle, maker),
                    rocfft_status_invalid_arg_value);
    }
    return entry.mapped();
}

void copy(Device& device, void* to, const void* from, std::size_t bytes, void* stream) {
    if (bytes == 0) return;
    if (to == nullptr || from == nullptr) throw_null(to == nullptr ? "to" : "from", rocfft_status_invalid_arg_value);
    device.copy(to, from, bytes, stream);
}

}  // namespace

rocfft_status rocfft_ext_set_backend(rocfft_ext_backend backend) {
    return guard(__func__, [&] {
        const bool is_default = known(backend, rocfft_ext_backend_cpu, "back end") == rocfft_ext_backend_default;
        choose_backend(is_default ? std::nullopt : std::optional(static_cast<Backend>(backend - 1)));
    });
}

rocfft_status rocfft_ext_get_backend(rocfft_ext_backend* backend) {
    return guard(__func__, [&] {
        required(backend, "backend") =
            static_cast<rocfft_ext_backend>(static_cast<int>(current_device()->target().backend) + 1);
    });
}

rocfft_status rocfft_ext_get_device_count(int* count) {
    return guard(__func__, [&] { required(count, "count") = device_count(); });
}

rocfft_status rocfft_ext_set_device(int device) {
    return guard(__func__, [&] { make_current(device); });
}

rocfft_status rocfft_ext_get_device(int* device) {
    return guard(__func__, [&] { required(device, "device") = current_device()->ordinal(); });
}

rocfft_status rocfft_ext_get_device_info(rocfft_ext_device_info* info) {
    return guard(__func__, [&] {
        required(info, "info");
        const auto device = current_device();
        std::snprintf(info->name, sizeof info->name, "%s", device->name().c_str());
        std::snprintf(info->target, sizeof info->target, "%s", device->target().name.c_str());
        info->free_bytes = device->free_bytes();
    });
}

rocfft_status rocfft_ext_malloc(void** memory, size_t bytes) {
    return guard(__func__, [&] {
        required(memory, "memory") = nullptr;
        *memory = make_on_current_device(Kind::memory,
                                         [&](Device& device) { return bytes != 0 ? device.allocate(bytes) : nullptr; });
    });
}

rocfft_status rocfft_ext_free(void* memory) {
    return guard(__func__, [&] {
        if (memory != nullptr) take_back(Kind::memory, memory, "rocfft_ext_malloc")->release(memory);
    });
}

rocfft_status rocfft_ext_memcpy(void* to, const void* from, size_t bytes) {
    return guard(__func__, [&] {
        const auto device = current_device();
        copy(*device, to, from, bytes, nullptr);
        device->synchronize(nullptr);
    });
}

rocfft_status rocfft_ext_memcpy_async(void* to, const void* from, size_t bytes, void* stream) {
    return guard(__func__, [&] { copy(*device_of(Kind::stream, stream), to, from, bytes, stream); });
}

rocfft_status rocfft_ext_synchronize(void* stream) {
    return guard(__func__, [&] { device_of(Kind::stream, stream)->synchronize(stream); });
}

rocfft_status rocfft_ext_stream_create(void** stream) {
    return guard(__func__, [&] {
        required(stream, "stream") = nullptr;
        *stream = make_on_current_device(Kind::stream, &Device::create_stream);
    });
}

rocfft_status rocfft_ext_stream_destroy(void* stream) {
    return guard(__func__, [&] {
        if (stream != nullptr) take_back(Kind::stream, stream, "rocfft_ext_stream_create")->destroy_stream(stream);
    });
}

rocfft_status rocfft_ext_event_create(void** event) {
    return guard(__func__, [&] {
        required(event, "event") = nullptr;
        *event = make_on_current_device(Kind::event, &Device::create_event);
    });
}

rocfft_status rocfft_ext_event_destroy(void* event) {
    return guard(__func__, [&] {
        if (event != nullptr) take_back(Kind::event, event, "rocfft_ext_event_create")->destroy_event(event);
    });
}

rocfft_status rocfft_ext_event_record(void* event, void* stream) {
    return guard(__func__, [&] {
        if (event == nullptr) throw_null("event", rocfft_status_invalid_arg_value);
        device_of(Kind::event, event)->record(event, stream);
    });
}

rocfft_status rocfft_ext_event_elapsed(double* milliseconds, void* start, void* stop) {
    return guard(__func__, [&] {
        if (start == nullptr || stop == nullptr)
            throw_null(start == nullptr ? "start" : "stop", rocfft_status_invalid_arg_value);
        required(milliseconds, "milliseconds") = device_of(Kind::event, stop)->milliseconds_between(start, stop);
    });
}
