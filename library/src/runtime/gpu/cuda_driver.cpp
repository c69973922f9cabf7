// NVIDIA's driver. We work in the caller's context, else in the primary one that the CUDA runtime also uses.
#include <fmt/core.h>

#include <map>
#include <mutex>

#include "runtime/gpu/driver.h"
#include "support/build_config.h"

namespace splitfft {
namespace {

class CudaDriver : public Driver {
  public:
    explicit CudaDriver(const SharedLibrary& library) : Driver(Backend::cuda, library, INT64_MAX) {}

    int count_devices() const override {
        const int status = cuInit.unchecked(0);
        if (status == status_no_device || status == cuda::status_stub_library) return 0;
        if (status != 0) fail(cuInit.name, status);
        int count = 0;
        device_count(&count);
        return count;
    }

    Context current_context() override {
        void* handle = current_handle();
        if (handle == nullptr) return primary_context(0);
        // After cudaDeviceReset the thread's context is still the primary one, which must be retained anew.
        if (const std::optional<int> owner = owner_of_primary(handle)) return primary_context(*owner);
        const int ordinal = current_ordinal();
        const bool is_primary = has_primary(ordinal) && handle == primary_context(ordinal).handle;
        return {ordinal, handle, id_of(handle), is_primary && cuCtxGetId != nullptr};
    }

    Context context_on(int ordinal) override {
        if (current_handle() == nullptr) return primary_context(ordinal);
        const Context current = current_context();
        return current.ordinal == ordinal ? current : primary_context(ordinal);
    }

    void make_current(int ordinal) override { cuCtxSetCurrent(context_on(ordinal).handle); }

    int enter(const Context& context) const override {
        if (id_of(context.handle) != context.id) throw Error("the CUDA context has been destroyed or reset");
        const bool push = current_handle() != context.handle;
        if (push) cuCtxPushCurrent_v2(context.handle);
        return static_cast<int>(push);
    }

    void leave(const Context& /*context*/, int pushed) const noexcept override {
        void* popped = nullptr;
        if (pushed != 0) cuCtxPopCurrent_v2.unchecked(&popped);
    }

    std::string processor(int ordinal) const override {
        return fmt::format("sm_{}{}", attribute(cuda::attribute_major, ordinal),
                           attribute(cuda::attribute_minor, ordinal));
    }

    bool reaches_pageable_memory(int ordinal) const override {
        return attribute(cuda::attribute_pageable_access, ordinal) != 0;
    }

    Compiler compiler() const override { return find_nvrtc(RuntimeRelease{library_.path(), version_number() / 1000}); }

    void copy(void* to, const void* from, std::size_t bytes, void* stream) const override {
        cuMemcpyAsync(to, from, bytes, stream);
    }

    void upload(void* to, const void* from, std::size_t bytes, void* stream) const override {
        copy(to, from, bytes, stream);
        synchronize_stream(stream);
    }

    void copy_rows(const RowCopy& rows, void* stream) const override {
        if (cuMemcpy2DAsync_v2 == nullptr) {
            for (std::size_t row = 0; row < rows.count; ++row) {
                cuMemcpyAsync(static_cast<char*>(rows.to) + row * rows.to_pitch,
                              static_cast<const char*>(rows.from) + row * rows.from_pitch, rows.bytes, stream);
            }
            return;
        }
        const cuda::Copy2d copy{{.address = rows.from, .pitch = rows.from_pitch},
                                {.address = rows.to, .pitch = rows.to_pitch},
                                rows.bytes,
                                rows.count};
        if (const int status = cuMemcpy2DAsync_v2(&copy, stream)) fail("cuMemcpy2DAsync_v2", status);
    }

    int enable_peer(const Context& peer) const override { return cuCtxEnablePeerAccess.unchecked(peer.handle, 0); }

    // Memory from a pool, or mapped by hand, belongs to no context.
    Reach reach(const void* pointer, const Context& context) const override {
        void* answer = nullptr;
        const auto ask = [&](int question) {
            return cuPointerGetAttribute.unchecked(static_cast<void*>(&answer), question, pointer) == 0;
        };
        if (!ask(cuda::pointer_context)) return ask(cuda::pointer_memory_type) ? Reach::yes : Reach::unknown_memory;
        const bool is_foreign = answer != nullptr && answer != context.handle;
        return !is_foreign || ask(cuda::pointer_in_current_context) ? Reach::yes : Reach::other_device;
    }

    void allow_all_shared_memory(void* function, int ordinal) const override {
        cuFuncSetAttribute(function, cuda::function_most_shared_bytes,
                           attribute(cuda::attribute_most_shared_bytes, ordinal));
    }

  private:
    std::string describe_failure(int status) const override {
        const char* text = nullptr;
        return cuGetErrorString.unchecked(status, &text) == 0 ? text : "unknown error";
    }

    void* current_handle() const {
        void* handle = nullptr;
        cuCtxGetCurrent(&handle);
        return handle;
    }

    int current_ordinal() const {
        int ordinal = 0;
        cuCtxGetDevice(&ordinal);
        return ordinal;
    }

    unsigned long long id_of(void* handle) const {
        unsigned long long id = 0;
        return cuCtxGetId != nullptr && cuCtxGetId(handle, &id) == 0 ? id : 0;
    }

    // Asked first because retaining a primary context creates it, at the cost of hundreds of megabytes.
    bool has_primary(int ordinal) const {
        unsigned flags = 0;
        int active = 1;
        if (cuDevicePrimaryCtxGetState != nullptr) cuDevicePrimaryCtxGetState(ordinal, &flags, &active);
        return active != 0;
    }

    std::optional<int> owner_of_primary(void* handle) {
        const std::lock_guard lock(mutex_);
        for (const auto& [ordinal, primary] : primaries_) {
            if (primary == handle) return ordinal;
        }
        return std::nullopt;
    }

    // Retained for good, and again after the program has reset it.
    Context primary_context(int ordinal) {
        const std::lock_guard lock(mutex_);
        void*& handle = primaries_[ordinal];
        if (handle == nullptr || !has_primary(ordinal)) {
            int device = 0;
            cuDeviceGet(&device, ordinal);
            cuDevicePrimaryCtxRetain(&handle, device);
        }
        // Without ids a reset cannot be seen, so nothing may outlive the plans.
        return {ordinal, handle, id_of(handle), cuCtxGetId != nullptr};
    }

    SPLITFFT_CUDA_CALLS(SPLITFFT_BIND_OWN)
#define SPLITFFT_FIND(name, ...) int (*name)(__VA_ARGS__) = library_.find<int(__VA_ARGS__)>(#name);
    SPLITFFT_OPTIONAL_CUDA_CALLS(SPLITFFT_FIND)
#undef SPLITFFT_FIND
    std::mutex mutex_;
    std::map<int, void*> primaries_;
};

}  // namespace

std::unique_ptr<Driver> open_cuda() {
    std::optional<std::string> path = loaded_library("libcuda.so");
    if (!path) path = configured_path("ROCFFT_CUDA_LIBRARY", build_config::cuda_library);
    return std::make_unique<CudaDriver>(SharedLibrary({path.value_or("libcuda.so.1")}));
}

bool process_uses_cuda() { return loaded_library("libcuda.so").has_value(); }

}  // namespace splitfft
