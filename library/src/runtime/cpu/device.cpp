// The CPU as a device. Its memory is the host's, and everything is done when the call returns.
#include "runtime/device.h"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <cstring>

#include "runtime/cpu/executable.h"
#include "runtime/cpu/processor.h"
#include "runtime/cpu/scratch.h"
#include "support/error.h"
#include "support/per_process.h"

namespace splitfft {
namespace cpu {
namespace {

using Clock = std::chrono::steady_clock;

// A long axis has tables in proportion to its length, and filling them must not exhaust the machine.
void refuse_beyond_memory(const Problem& problem) {
    const Index memory = Index{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
    for (const Axis& axis : problem.axes) {
        if (axis.kind == AxisKind::batch || axis.length * scalar_bytes(arithmetic_of(problem.precision)) <= memory)
            continue;
        throw Error(fmt::format("One line of {} points is larger than this machine's {} MiB of memory.", axis.length,
                                memory >> 20),
                    rocfft_status_invalid_arg_value);
    }
}

class CpuDevice : public Device {
  public:
    const Target& target() const override { return target_; }
    std::string name() const override { return fmt::format("CPU ({})", instructions_.name); }
    int ordinal() const override { return 0; }
    std::size_t free_bytes() override { return std::size_t(sysconf(_SC_AVPHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

    std::unique_ptr<Executable> make_executable(const Problem& problem, const PrepareOptions& options) override {
        if (options.has_source_callback())
            throw Error(
                "The CPU cannot compile a callback's source text: pass a pointer to a host function to "
                "rocfft_execution_info_set_load_callback or rocfft_execution_info_set_store_callback.");
        refuse_beyond_memory(problem);
        return cpu::make_executable(make_plan(problem, target_, options.preferences), target_, instructions_);
    }

    void* allocate(std::size_t bytes) override { return allocate_aligned(bytes); }
    void release(void* memory) noexcept override { std::free(memory); }
    void copy(void* to, const void* from, std::size_t bytes, void*) override { std::memmove(to, from, bytes); }
    void synchronize(void*) override {}

    void* create_stream() override { return nullptr; }
    void destroy_stream(void*) noexcept override {}
    void* create_event() override { return new Clock::time_point; }
    void destroy_event(void* event) noexcept override { delete time_of(event); }
    void record(void* event, void*) override { *time_of(event) = Clock::now(); }
    void wait(void*, void*) override {}
    double milliseconds_between(void* start, void* stop) override {
        return std::chrono::duration<double, std::milli>(*time_of(stop) - *time_of(start)).count();
    }

  private:
    static Clock::time_point* time_of(void* event) { return static_cast<Clock::time_point*>(event); }

    const InstructionSet& instructions_ = choose_instruction_set();
    Target target_ = target_for(instructions_);
};

}  // namespace
}  // namespace cpu

// The pointer owns nothing, since the device is never destroyed.
std::shared_ptr<Device> cpu_device() { return {std::shared_ptr<void>(), &per_process<cpu::CpuDevice>()}; }

}  // namespace splitfft
