// The kernels and tables of one context, which its plans share.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "plan/table.h"
#include "rtc/kernel_source.h"
#include "runtime/gpu/driver.h"
#include "support/shared_cache.h"

namespace splitfft {

// A context with its driver.
struct Gpu {
    Driver& driver;
    Context context;

    ContextScope enter() const { return {driver, context}; }
    void* allocate(std::size_t bytes) const;
    // Owns a handle, which `call` gives back.
    std::shared_ptr<void> own(void* handle, const Driver::Call<void*>& call) const;
    // For destructors. Does nothing once the process is exiting, or if the context has gone.
    void dispose(const Driver::Call<void*>& call, void* handle) const noexcept;
};

// From now on, exit counts as the end of every GPU runtime. Call it after starting one.
void watch_for_exit();

struct LoadedKernel {
    std::string name;
    std::string code;  // HIP keeps a pointer to it, and may read it again when the function is first used
    void* function = nullptr;
    std::shared_ptr<void> module;
};

using KernelPointer = std::shared_ptr<const LoadedKernel>;

// No store has the kernel, and it cannot be compiled or loaded.
class KernelMissing : public Error {
  public:
    using Error::Error;
};

class GpuResources {
  public:
    // Loaded kernels that stay when no plan uses them. Tables go with their last plan, because a program that resets
    // the device frees them behind our back.
    static constexpr std::size_t kept_kernels = 128;

    GpuResources(const Gpu& gpu, std::string target) : gpu_(gpu), target_(std::move(target)) {}

    // In the same order. Those that must be compiled are compiled in parallel.
    std::vector<KernelPointer> kernels(const std::vector<KernelSource>& sources);
    std::shared_ptr<const char> table(const Table& table);
    // Of the kernels that no plan uses, keeps only those among the `count` most lately asked for. Unloading waits for
    // the device, which no capture allows, so neither planning nor execution calls this.
    void keep_recent_kernels(std::size_t count);

  private:
    KernelPointer stored(const KernelSource& source);
    KernelPointer compiled(const KernelSource& source);
    KernelPointer load(const KernelSource& source, const std::string& code) const;
    KernelPointer mark_recent(KernelPointer kernel);
    std::shared_ptr<void> upload_stream();

    Gpu gpu_;
    std::string target_;
    SharedCache<std::string, LoadedKernel> kernels_;
    SharedCache<Table, char> tables_;
    std::mutex mutex_;
    std::list<KernelPointer> recent_kernels_;
    std::weak_ptr<void> upload_stream_;
};

}  // namespace splitfft
