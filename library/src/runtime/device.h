// A processor that holds memory and runs plans: one GPU in one context, or the CPU. Every failure throws Error.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "plan/plan.h"

namespace splitfft {

struct Callback {
    void* function = nullptr;  // null for none, and for a callback given as source text
    void* data = nullptr;
};

struct Execution {
    std::array<void*, 2> input{}, output{};  // the second only for planar data; equal in place
    const void* filter = nullptr;
    void* work = nullptr;  // Plan::work_bytes of it
    void* stream = nullptr;
    Callback load, store;
    // If set, each pass is timed and waited for.
    std::function<void(const Pass& pass, const std::string& kernel, double milliseconds)> profile;
};

// A plan with its kernels and tables. Any number of threads may run it at once.
class Executable {
  public:
    virtual ~Executable() = default;
    virtual const Plan& plan() const = 0;
    // A GPU only enqueues; the CPU returns when it is done.
    virtual void run(const Execution& execution) const = 0;
};

struct CallbackSource {
    std::string text;
    std::string function;  // an identifier
};

struct PrepareOptions {
    bool instant = false;  // never compile
    Preferences preferences;
    bool use_tuning_files = true;  // where the preferences are the defaults
    std::optional<CallbackSource> load_source, store_source;

    bool has_source_callback() const { return load_source || store_source; }
};

// What a device of that target would run, given a compiler.
Plan chosen_plan(const Problem& problem, const Target& target, const PrepareOptions& options);

// `count` rows of `bytes` each. Neither pitch is less than `bytes`.
struct RowCopy {
    char* to;
    const char* from;
    std::size_t to_pitch, from_pitch, bytes, count;
};

// Each call makes the device current and then restores the caller's. Streams and events are the runtime's own handles.
class Device {
  public:
    virtual ~Device() = default;
    virtual const Target& target() const = 0;
    virtual std::string name() const = 0;
    virtual int ordinal() const = 0;
    virtual std::size_t free_bytes() = 0;

    std::unique_ptr<Executable> prepare(const Problem& problem, const PrepareOptions& options);

    virtual void* allocate(std::size_t bytes) = 0;
    virtual void release(void* memory) noexcept = 0;
    // Between any two of host memory, this device and its peers, in stream order.
    virtual void copy(void* to, const void* from, std::size_t bytes, void* stream) = 0;
    virtual void synchronize(void* stream) = 0;
    // Whether work on the stream goes into a graph instead of running.
    virtual bool is_capturing(void* /*stream*/) const { return false; }

    virtual void* create_stream() = 0;
    virtual void destroy_stream(void* stream) noexcept = 0;
    virtual void* create_event() = 0;
    virtual void destroy_event(void* event) noexcept = 0;
    virtual void record(void* event, void* stream) = 0;
    virtual void wait(void* stream, void* event) = 0;
    // Waits for `stop`.
    virtual double milliseconds_between(void* start, void* stop) = 0;

    // For transforms over several devices. The defaults suit one whose memory is the host's.
    virtual void synchronize_event(void* /*event*/) {}
    // Lets this device reach the memory of another of its back end directly, if it can.
    virtual bool connect(Device& /*peer*/) { return true; }
    // Between any two of pinned memory, this device and its connected peers.
    virtual void copy_rows(const RowCopy& rows, void* stream) {
        for (std::size_t row = 0; row < rows.count; ++row)
            copy(rows.to + row * rows.to_pitch, rows.from + row * rows.from_pitch, rows.bytes, stream);
    }
    virtual void* allocate_pinned(std::size_t bytes) { return allocate(bytes); }
    virtual void release_pinned(void* memory) noexcept { release(memory); }

  private:
    virtual std::unique_ptr<Executable> make_executable(const Problem& problem, const PrepareOptions& options) = 0;
};

// Overrides ROCFFT_BACKEND and the default; nothing goes back to them. Throws if the back end has no device.
void choose_backend(std::optional<Backend> backend);
int device_count();
// The calling thread's current device on the chosen back end, or the one with that ordinal.
std::shared_ptr<Device> current_device();
std::shared_ptr<Device> device_at(int ordinal);
void make_current(int ordinal);
// Lets go of the kernels and tables that no live plan uses.
void release_idle_resources();

std::shared_ptr<Device> cpu_device();

}  // namespace splitfft
