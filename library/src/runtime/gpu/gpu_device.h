// One GPU in one context, of either vendor.
#pragma once

#include "runtime/device.h"
#include "runtime/gpu/resources.h"

namespace splitfft {

class GpuDevice : public Device, public std::enable_shared_from_this<GpuDevice> {
  public:
    explicit GpuDevice(const Gpu& gpu);

    const Gpu& gpu() const { return gpu_; }
    GpuResources& resources() { return resources_; }
    // Yes, unless the driver can tell that a kernel would fault. The context must have been entered.
    Reach reach(const void* pointer, void* stream) const;

    const Target& target() const override { return target_; }
    std::string name() const override;
    int ordinal() const override { return gpu_.context.ordinal; }
    std::size_t free_bytes() override;

    void* allocate(std::size_t bytes) override { return gpu_.allocate(bytes); }
    void release(void* memory) noexcept override { gpu_.dispose(gpu_.driver.release, memory); }
    void copy(void* to, const void* from, std::size_t bytes, void* stream) override;
    void synchronize(void* stream) override;
    bool is_capturing(void* stream) const override;

    void* create_stream() override { return create(gpu_.driver.create_stream); }
    void destroy_stream(void* stream) noexcept override { gpu_.dispose(gpu_.driver.destroy_stream, stream); }
    void* create_event() override { return create(gpu_.driver.create_event); }
    void destroy_event(void* event) noexcept override { gpu_.dispose(gpu_.driver.destroy_event, event); }
    void record(void* event, void* stream) override { call(gpu_.driver.record_event, event, stream); }
    void wait(void* stream, void* event) override { call(gpu_.driver.wait_for_event, stream, event, 0U); }
    double milliseconds_between(void* start, void* stop) override;

    void synchronize_event(void* event) override { call(gpu_.driver.synchronize_event, event); }
    bool connect(Device& peer) override;
    void copy_rows(const RowCopy& rows, void* stream) override;
    void* allocate_pinned(std::size_t bytes) override;
    void release_pinned(void* memory) noexcept override { gpu_.dispose(gpu_.driver.release_pinned, memory); }

  private:
    std::unique_ptr<Executable> make_executable(const Problem& problem, const PrepareOptions& options) override;
    template <class Call, class... Arguments>
    void call(const Call& function, Arguments... arguments) const {
        const ContextScope scope = gpu_.enter();
        function(arguments...);
    }
    void* create(const Driver::Call<void**, unsigned>& function) const;

    Gpu gpu_;
    Target target_;
    GpuResources resources_;
};

}  // namespace splitfft
