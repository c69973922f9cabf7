// AMD's runtime, ROCm 5 to 7.
#include "runtime/gpu/driver.h"
#include "support/build_config.h"

namespace splitfft {
namespace {

constexpr const char* library_prefix = "libamdhip64";

class HipDriver : public Driver {
  public:
    explicit HipDriver(const SharedLibrary& library) : Driver(Backend::hip, library, UINT32_MAX) {}

    int count_devices() const override {
        int count = 0;
        const int status = device_count.unchecked(&count);
        if (status != 0 && status != status_no_device) fail(device_count.name, status);
        return status == 0 ? count : 0;
    }

    Context current_context() override { return {current_ordinal()}; }
    Context context_on(int ordinal) override { return {ordinal}; }
    void make_current(int ordinal) override { hipSetDevice(ordinal); }

    int enter(const Context& context) const override {
        const int before = current_ordinal();
        if (before != context.ordinal) hipSetDevice(context.ordinal);
        return before;
    }

    void leave(const Context& context, int before) const noexcept override {
        if (before != context.ordinal) hipSetDevice.unchecked(before);
    }

    std::string processor(int ordinal) const override {
        const hip::PropertyLayout& layout = major() >= 6 ? hip::rocm6_properties : hip::rocm5_properties;
        alignas(std::max_align_t) char properties[2 * hip::rocm6_properties.bytes] = {};
        Call<void*, int>{this, layout.function}(properties, ordinal);
        return properties + layout.name_position;
    }

    bool reaches_pageable_memory(int ordinal) const override {
        return attribute(hip::attribute_pageable_access, ordinal) != 0;
    }

    Compiler compiler() const override { return find_hiprtc(RuntimeRelease{library_.path(), major()}); }

    void copy(void* to, const void* from, std::size_t bytes, void* stream) const override {
        hipMemcpyAsync(to, from, bytes, hip::copy_any_direction, stream);
    }

    // Older releases refuse every wait during a capture, even in the relaxed mode. Their copy from pageable memory has
    // waited already.
    void upload(void* to, const void* from, std::size_t bytes, void* stream) const override {
        copy(to, from, bytes, stream);
        const int status = synchronize_stream.unchecked(stream);
        if (status == hip::status_refused_in_capture) {
            hipGetLastError.unchecked();
        } else if (status != 0) {
            fail(synchronize_stream.name, status);
        }
    }

    void copy_rows(const RowCopy& rows, void* stream) const override {
        hipMemcpy2DAsync(rows.to, rows.to_pitch, rows.from, rows.from_pitch, rows.bytes, rows.count,
                         hip::copy_any_direction, stream);
    }

    int enable_peer(const Context& peer) const override {
        const int status = hipDeviceEnablePeerAccess.unchecked(peer.ordinal, 0);
        if (status != 0) hipGetLastError.unchecked();
        return status;
    }

    // HIP does not tell whether access to a peer has been enabled, but only whether it could be.
    Reach reach(const void* pointer, const Context& context) const override {
        hip::PointerAttributes memory{};
        if (hipPointerGetAttributes.unchecked(&memory, pointer) != 0) {
            hipGetLastError.unchecked();
            return Reach::unknown_memory;
        }
        if (memory.type == hip::memory_unregistered && major() >= 6) return Reach::unknown_memory;
        int is_reachable = 1;
        if (memory.device != context.ordinal && memory.host_pointer == nullptr && memory.is_managed == 0)
            can_reach_peer(&is_reachable, context.ordinal, memory.device);
        return is_reachable != 0 ? Reach::yes : Reach::other_device;
    }

    void allow_all_shared_memory(void* /*function*/, int /*ordinal*/) const override {}

  private:
    std::string describe_failure(int status) const override {
        hipGetLastError.unchecked();
        return library_.get<const char*(int)>("hipGetErrorString")(status);
    }

    int current_ordinal() const {
        int ordinal = 0;
        hipGetDevice(&ordinal);
        return ordinal;
    }

    int major() const { return version_number() / 10'000'000; }

    SPLITFFT_HIP_CALLS(SPLITFFT_BIND_OWN)
};

std::vector<std::string> candidates() {
    if (auto loaded = loaded_library(library_prefix)) return {*loaded};
    if (auto path = configured_path("ROCFFT_HIP_LIBRARY", build_config::hip_library)) return {*path};
    std::vector<std::string> names;
    for (const char* version : {".so.7", ".so.6", ".so.5"}) {
        for (const std::string& folder : {std::string(), rocm_library_folder() + "/"})
            names.push_back(folder + library_prefix + version);
    }
    return names;
}

}  // namespace

std::unique_ptr<Driver> open_hip() { return std::make_unique<HipDriver>(SharedLibrary(candidates())); }

bool process_uses_hip() { return loaded_library(library_prefix).has_value(); }

}  // namespace splitfft
