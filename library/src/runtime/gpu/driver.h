// The HIP runtime or the CUDA driver, behind one thin interface. Every failure throws Error.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>

#include "plan/target.h"
#include "rtc/find_compiler.h"
#include "runtime/device.h"
#include "runtime/gpu/driver_calls.h"
#include "support/error.h"
#include "support/shared_library.h"

namespace splitfft {

class DriverError : public Error {
  public:
    DriverError(const std::string& sentence, int code) : Error(sentence), code_(code) {}
    int code() const { return code_; }

  private:
    int code_;
};

// What modules and memory belong to: a HIP device, or a CUDA context.
struct Context {
    int ordinal = 0;
    void* handle = nullptr;
    unsigned long long id = 0;  // tells it from an earlier one at the same address
    bool is_lasting = true;     // the program cannot destroy it

    auto operator<=>(const Context&) const = default;
};

// Whether a context's kernels can use a pointer, as far as the driver knows.
enum class Reach { yes, unknown_memory, other_device };

class Driver {
  public:
    // A function of the library. Calling it throws DriverError if it fails; `unchecked` returns the status.
    template <class... Parameters>
    struct Call {
        const Driver* driver;
        const char* name;
        int (*unchecked)(Parameters...) = driver->library_.get<int(Parameters...)>(name);

        void operator()(Parameters... arguments) const {
            if (const int status = unchecked(arguments...)) driver->fail(name, status);
        }
    };

    Driver(const Driver&) = delete;
    virtual ~Driver() = default;

    // Starts the runtime. 0 if it finds no GPU.
    virtual int count_devices() const = 0;
    virtual Context current_context() = 0;
    // The current one if it is on that device.
    virtual Context context_on(int ordinal) = 0;
    virtual void make_current(int ordinal) = 0;
    // Returns what `leave` needs to restore the caller's.
    virtual int enter(const Context& context) const = 0;
    virtual void leave(const Context& context, int before) const noexcept = 0;

    // Such as gfx90a:xnack- or sm_90.
    virtual std::string processor(int ordinal) const = 0;
    virtual bool reaches_pageable_memory(int ordinal) const = 0;
    virtual Compiler compiler() const = 0;

    // These act on the context that was entered.
    virtual void copy(void* to, const void* from, std::size_t bytes, void* stream) const = 0;
    // From pageable memory, and done when it returns.
    virtual void upload(void* to, const void* from, std::size_t bytes, void* stream) const = 0;
    virtual void copy_rows(const RowCopy& rows, void* stream) const = 0;
    virtual int enable_peer(const Context& peer) const = 0;  // returns the status
    virtual Reach reach(const void* pointer, const Context& context) const = 0;
    virtual void allow_all_shared_memory(void* function, int ordinal) const = 0;

  protected:
    Driver(Backend backend, const SharedLibrary& library, Index most_threads)
        : library_(library), backend(backend), most_threads(most_threads) {}

    [[noreturn]] void fail(const char* function, int status) const;
    // Also clears the failure, so that the program does not take it for its own.
    virtual std::string describe_failure(int status) const = 0;
    int attribute(int which, int ordinal) const;
    int version_number() const;

    const SharedLibrary library_;

  public:
    const Backend backend;
    Index most_threads;  // of one launch

#define SPLITFFT_BIND(name, hip_name, cuda_name, ...) \
    const Call<__VA_ARGS__> name{this, backend == Backend::hip ? #hip_name : #cuda_name};
    SPLITFFT_COMMON_CALLS(SPLITFFT_BIND)
#undef SPLITFFT_BIND
#define SPLITFFT_FIND(name, hip_name, cuda_name, ...) \
    int (*const name)(__VA_ARGS__) = library_.find<int(__VA_ARGS__)>(backend == Backend::hip ? #hip_name : #cuda_name);
    SPLITFFT_OPTIONAL_COMMON_CALLS(SPLITFFT_FIND)
#undef SPLITFFT_FIND
};

// For the calls that only one vendor has.
#define SPLITFFT_BIND_OWN(name, ...) const Call<__VA_ARGS__> name{this, #name};

// Both prefer the copy of the library that the process has loaded.
std::unique_ptr<Driver> open_hip();
std::unique_ptr<Driver> open_cuda();
bool process_uses_hip();
bool process_uses_cuda();

// Makes a context current for a while.
class ContextScope {
  public:
    ContextScope(const Driver& driver, const Context& context)
        : driver_(driver), context_(context), before_(driver.enter(context)) {}
    ContextScope(const ContextScope&) = delete;
    ~ContextScope() { driver_.leave(context_, before_); }

  private:
    const Driver& driver_;
    Context context_;
    int before_;
};

// While any thread captures a graph, an allocation, a release or a wait spoils that capture, unless its thread has
// declared that the graph does not depend on it.
class OutsideCaptures {
  public:
    explicit OutsideCaptures(const Driver& driver) : driver_(driver) { exchange(); }
    OutsideCaptures(const OutsideCaptures&) = delete;
    ~OutsideCaptures() { exchange(); }

  private:
    void exchange() {
        if (driver_.exchange_capture_mode != nullptr) driver_.exchange_capture_mode(&mode_);
    }

    const Driver& driver_;
    int mode_ = capture_mode_relaxed;
};

}  // namespace splitfft
