#include "runtime/gpu/executable.h"

#include <fmt/core.h>

#include <cstdint>
#include <map>
#include <mutex>

#include "runtime/gpu/program.h"
#include "support/log.h"

namespace splitfft {
namespace {

class GpuExecutable : public Executable {
  public:
    GpuExecutable(std::shared_ptr<GpuDevice> device, Problem problem, PrepareOptions options)
        : device_(std::move(device)),
          problem_(std::move(problem)),
          options_(std::move(options)),
          plain_(build(chosen_plan(problem_, device_->target(), options_), {}, SIZE_MAX)) {}
    ~GpuExecutable() override { device_->resources().keep_recent_kernels(GpuResources::kept_kernels); }

    const Plan& plan() const override { return plain_.plan(); }

    void run(const Execution& execution) const override {
        const Pointers pointers{execution.load.function != nullptr, execution.store.function != nullptr};
        (pointers == Pointers{} ? plain_ : variant(pointers)).run(execution);
    }

  private:
    using Pointers = std::pair<bool, bool>;  // whether the load and the store callback are function pointers

    // Where no device library has the any-length kernels they are compiled like others, even for an instant plan.
    Program build(const Plan& plan, Pointers pointers, std::size_t most_work_bytes) const {
        const CallbackChoice callbacks{pointers.first, pointers.second, options_.load_source, options_.store_source};
        std::string cause;
        try {
            return {*device_, plan, callbacks};
        } catch (const KernelMissing& error) {
            if (options_.has_source_callback()) throw;
            cause = error.what();
        }
        log_line(Channel::rtc, "using any-length kernels, because " + cause);
        Plan general = make_plan(problem_, device_->target(), {.any_length = true});
        if (general.work_bytes > most_work_bytes) {
            throw Error("without a compiler this callback needs an instant plan, with its larger work buffer; " +
                        cause);
        }
        try {
            return {*device_, std::move(general), callbacks};
        } catch (const KernelMissing&) {
            throw Error(
                fmt::format("librocfft-device-{}.so is missing or unusable, and {}", device_->target().name, cause));
        }
    }

    const Program& variant(Pointers pointers) const {
        if (device_->target().backend == Backend::cuda) {
            throw Error(
                "NVIDIA GPUs cannot call a function pointer from another module: give the callback as source text, "
                "with rocfft_ext_plan_description_set_load_source or _store_source");
        }
        const std::lock_guard lock(mutex_);
        auto found = variants_.find(pointers);
        if (found == variants_.end())
            found = variants_.emplace(pointers, build(plan(), pointers, plan().work_bytes)).first;
        return found->second;
    }

    std::shared_ptr<GpuDevice> device_;
    Problem problem_;
    PrepareOptions options_;
    Program plain_;
    mutable std::mutex mutex_;
    mutable std::map<Pointers, Program> variants_;
};

}  // namespace

std::unique_ptr<Executable> make_gpu_executable(std::shared_ptr<GpuDevice> device, const Problem& problem,
                                                const PrepareOptions& options) {
    return std::make_unique<GpuExecutable>(std::move(device), problem, options);
}

}  // namespace splitfft
