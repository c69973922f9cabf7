#include "runtime/gpu/resources.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <future>

#include "rtc/compile.h"
#include "rtc/store_chain.h"
#include "support/log.h"

namespace splitfft {
namespace {

constinit std::atomic<bool> exiting = false;

}  // namespace

// Exit handlers run in reverse order, so this one runs before the runtime's own.
void watch_for_exit() {
    std::atexit([] { exiting = true; });
}

void* Gpu::allocate(std::size_t bytes) const {
    const ContextScope scope = enter();
    const OutsideCaptures outside(driver);
    void* memory = nullptr;
    if (bytes > 0) driver.allocate(&memory, bytes);
    return memory;
}

std::shared_ptr<void> Gpu::own(void* handle, const Driver::Call<void*>& call) const {
    return {handle, [gpu = *this, &call](void* owned) { gpu.dispose(call, owned); }};
}

void Gpu::dispose(const Driver::Call<void*>& call, void* handle) const noexcept {
    if (handle == nullptr || exiting) return;
    try {
        const ContextScope scope = enter();
        const OutsideCaptures outside(driver);
        // Freeing memory waits for the kernels that may use it, but unloading their code does not.
        if (&call == &driver.unload_module) driver.synchronize_device.unchecked();
        call(handle);
    } catch (const std::exception& error) {
        log_line(Channel::trace, error.what());
    }
}

KernelPointer GpuResources::load(const KernelSource& source, const std::string& code) const {
    const ContextScope scope = gpu_.enter();
    const OutsideCaptures outside(gpu_.driver);
    try {
        const auto kernel = std::make_shared<LoadedKernel>(LoadedKernel{source.name, code});
        void* module = nullptr;
        gpu_.driver.load_module(&module, kernel->code.c_str());
        kernel->module = gpu_.own(module, gpu_.driver.unload_module);
        gpu_.driver.get_function(&kernel->function, module, source.name.c_str());
        gpu_.driver.allow_all_shared_memory(kernel->function, gpu_.context.ordinal);
        return kernel;
    } catch (const DriverError& error) {
        if (error.code() == status_out_of_memory) throw;
        throw KernelMissing(fmt::format("{} does not load on {}: {}", source.name, target_, error.what()));
    }
}

KernelPointer GpuResources::stored(const KernelSource& source) {
    KernelPointer kernel = kernels_.find(source.key);
    if (kernel) return kernel;
    find_stored_kernel(target_, source, [&](const std::string& code) {
        try {
            kernel = kernels_.get(source.key, [&] { return load(source, code); });
        } catch (const KernelMissing& error) {
            log_line(Channel::rtc, error.what());
        }
        return kernel != nullptr;
    });
    return kernel;
}

KernelPointer GpuResources::compiled(const KernelSource& source) {
    return kernels_.get(source.key, [&] {
        try {
            const std::string code = compile(gpu_.driver.compiler(), target_, source);
            add_to_user_cache(target_, source, code);
            return load(source, code);
        } catch (const CompileError& error) {
            throw KernelMissing(error.what());
        }
    });
}

std::vector<KernelPointer> GpuResources::kernels(const std::vector<KernelSource>& sources) {
    std::vector<KernelPointer> kernels(sources.size());
    std::vector<std::future<KernelPointer>> jobs(sources.size());
    std::launch policy = std::launch::deferred;  // the first is this thread's
    for (std::size_t i = 0; i < sources.size(); ++i) {
        kernels[i] = mark_recent(stored(sources[i]));
        if (kernels[i]) continue;
        jobs[i] = std::async(policy, [&, i] { return mark_recent(compiled(sources[i])); });
        policy = std::launch::async;
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (jobs[i].valid()) kernels[i] = jobs[i].get();
    }
    return kernels;
}

KernelPointer GpuResources::mark_recent(KernelPointer kernel) {
    const std::lock_guard lock(mutex_);
    recent_kernels_.remove(kernel);
    if (kernel) recent_kernels_.push_front(kernel);
    return kernel;
}

void GpuResources::keep_recent_kernels(std::size_t count) {
    std::list<KernelPointer> dropped;  // outlives the lock
    const std::lock_guard lock(mutex_);
    while (recent_kernels_.size() > count) dropped.splice(dropped.end(), recent_kernels_, --recent_kernels_.end());
}

// The default stream would wait for the program's own work, and may not be used during a capture.
std::shared_ptr<void> GpuResources::upload_stream() {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<void> stream = upload_stream_.lock();
    if (stream) return stream;
    void* handle = nullptr;
    gpu_.driver.create_stream(&handle, stream_non_blocking);
    upload_stream_ = stream = gpu_.own(handle, gpu_.driver.destroy_stream);
    return stream;
}

std::shared_ptr<const char> GpuResources::table(const Table& table) {
    // The tables keep the stream between them, as a reset of the device would destroy one that outlived the plans.
    struct Uploaded {
        std::shared_ptr<void> stream, memory;
    };
    return tables_.get(table, [&] {
        const std::vector<std::byte> values = compute_table(table);
        const ContextScope scope = gpu_.enter();
        const OutsideCaptures outside(gpu_.driver);
        const auto uploaded = std::make_shared<Uploaded>(
            Uploaded{upload_stream(), gpu_.own(gpu_.allocate(values.size()), gpu_.driver.release)});
        void* const memory = uploaded->memory.get();
        if (memory != nullptr) gpu_.driver.upload(memory, values.data(), values.size(), uploaded->stream.get());
        return std::shared_ptr<const char>(uploaded, static_cast<const char*>(memory));
    });
}

}  // namespace splitfft
