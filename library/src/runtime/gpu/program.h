// A plan with the kernels and tables for one choice of callbacks, ready to launch.
#pragma once

#include <memory>
#include <vector>

#include "runtime/gpu/gpu_device.h"

namespace splitfft {

struct CallbackChoice {
    bool load_pointer = false, store_pointer = false;
    std::optional<CallbackSource> load_source, store_source;
};

// The kernel of each pass, in order.
std::vector<KernelSource> kernel_sources(const Plan& plan, const CallbackChoice& callbacks = {});

class Program {
  public:
    // Throws KernelMissing. The device must outlive it.
    Program(GpuDevice& device, Plan plan, const CallbackChoice& callbacks);

    const Plan& plan() const { return plan_; }
    // Checks every pointer before it launches anything.
    void run(const Execution& execution) const;

  private:
    struct Step {
        KernelPointer kernel;
        std::vector<std::shared_ptr<const char>> tables;
        std::shared_ptr<const char> filter;
    };

    std::array<void*, 2> planes_of(const Port& port, const Execution& execution) const;
    void check_pointers(const Execution& execution) const;
    void launch(const Pass& pass, const Step& step, Index repeat, const Execution& execution) const;
    void launch_timed(const Pass& pass, const Step& step, Index repeat, const Execution& execution) const;

    GpuDevice& device_;
    Plan plan_;
    bool has_load_callback_, has_store_callback_;
    std::vector<std::vector<Step>> steps_;  // for each pass of each sweep
};

}  // namespace splitfft
