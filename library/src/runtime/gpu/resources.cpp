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
    void* memory = nullptr;
    if (bytes > 0) driver.allocate(&memory, bytes);
    return memory;
}

void Gpu::dispose(const Driver::Call<void*>& call, void* handle) const noexcept {
    if (handle == nullptr || exiting) return;
    try {
        const ContextScope scope = enter();
        // Freeing memory waits for the kernels that may use it, but unloading their code does not.
        if (&call == &driver.unload_module) driver.synchronize_device.unchecked();
        call(handle);
    } catch (const std::exception& error) {
        log_line(Channel::trace, error.what());
    }
}

KernelPointer GpuResources::load(const KernelSource& source, const std::string& code) const {
    const ContextScope scope = gpu_.enter();
    try {
        void* module = nullptr;
        // HIP keeps a pointer to the code, and may read it again when a function is first used.
        const auto image = std::make_shared<std::string>(code);
        gpu_.driver.load_module(&module, image->c_str());
        const auto unload = [gpu = gpu_, image](void* handle) { gpu.dispose(gpu.driver.unload_module, handle); };
        LoadedKernel kernel{source.name, nullptr, {module, unload}};
        gpu_.driver.get_function(&kernel.function, module, source.name.c_str());
        gpu_.driver.allow_all_shared_memory(kernel.function, gpu_.context.ordinal);
        return std::make_shared<LoadedKernel>(std::move(kernel));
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
        kernels[i] = stored(sources[i]);
        if (kernels[i]) continue;
        jobs[i] = std::async(policy, [&, i] { return compiled(sources[i]); });
        policy = std::launch::async;
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (jobs[i].valid()) kernels[i] = jobs[i].get();
    }
    return kernels;
}

std::shared_ptr<const char> GpuResources::table(const Table& table) {
    return tables_.get(table, [&] {
        const std::vector<std::byte> values = compute_table(table);
        const auto release = [gpu = gpu_](char* memory) { gpu.dispose(gpu.driver.release, memory); };
        std::shared_ptr<char> memory(static_cast<char*>(gpu_.allocate(values.size())), release);
        const ContextScope scope = gpu_.enter();
        if (memory) gpu_.driver.copy(memory.get(), values.data(), values.size(), nullptr);
        // The plan may run on a stream that does not wait for the default one.
        gpu_.driver.synchronize_stream(nullptr);
        return memory;
    });
}

}  // namespace splitfft
