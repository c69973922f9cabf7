#include "api/local_plan.h"

#include <fmt/core.h>

#include <mutex>

#include "api/guard.h"
#include "api/profile.h"
#include "support/environment.h"
#include "support/log.h"

namespace splitfft {
namespace {

bool is_instant(rocfft_ext_effort effort) {
    if (effort != rocfft_ext_effort_default) return effort == rocfft_ext_effort_instant;
    const std::string name = environment("ROCFFT_PLAN_EFFORT");
    if (name != "instant" && name != "normal" && !name.empty())
        throw Error(fmt::format("ROCFFT_PLAN_EFFORT is '{}', but must be 'instant' or 'normal'.", name));
    return name == "instant";
}

void refuse_planar_callbacks(const Problem& problem) {
    if (problem.in.format == Format::planar || problem.out.format == Format::planar)
        throw Error("Callbacks do not work with planar data: use interleaved arrays.");
}

class PaperPlan final : public rocfft_plan_t {
  public:
    PaperPlan(const Problem& problem, const Target& target, const PrepareOptions& options)
        : rocfft_plan_t(problem),
          target_(target),
          instant_(options.instant),
          plan_(chosen_plan(problem, target, options)) {}

    std::size_t work_bytes() const override { return plan_.work_bytes; }
    std::string explain() const override { return splitfft::explain(plan_, target_); }
    void execute(void** /*in*/, void** /*out*/, const rocfft_execution_info_t& /*info*/) const override {
        throw Error(fmt::format("This plan was made on paper, for {}, and does not execute.", target_.name));
    }
    std::unique_ptr<rocfft_plan_t> sibling(const Problem& other) const {
        return std::make_unique<PaperPlan>(other, target_, PrepareOptions{.instant = instant_});
    }

  private:
    Target target_;
    bool instant_;
    Plan plan_;
};

class DevicePlan final : public rocfft_plan_t {
  public:
    DevicePlan(const Problem& problem, std::shared_ptr<Device> device, PrepareOptions options)
        : rocfft_plan_t(problem),
          device_(std::move(device)),
          options_(std::move(options)),
          executable_(device_->prepare(problem, options_)),
          work_bytes_(executable_->plan().work_bytes) {}

    std::size_t work_bytes() const override { return work_bytes_; }
    std::string explain() const override { return splitfft::explain(executable_->plan(), device_->target()); }
    std::unique_ptr<rocfft_plan_t> sibling(const Problem& other) const {
        return std::make_unique<DevicePlan>(other, device_, PrepareOptions{.instant = options_.instant});
    }

    void execute(void** in, void** out, const rocfft_execution_info_t& info) const override {
        Execution execution{.filter = info.filter, .work = info.work, .stream = info.stream};
        execution.load = callback(info.load, options_.load_source.has_value(), info.load_source_data);
        execution.store = callback(info.store, options_.store_source.has_value(), info.store_source_data);
        // A load callback may read anything, or nothing. The output is also scratch.
        const bool reads_input = execution.load.function == nullptr && !options_.load_source;
        execution.input = planes(in, problem.in, "in_buffer", reads_input);
        execution.output = problem.in_place ? planes(in, problem.out, "in_buffer", true)
                                            : planes(out, problem.out, "out_buffer", true);
        require_two_planes(execution.output, problem.out, "The output's");
        if (problem.may_overwrite_input && reads_input)
            require_two_planes(execution.input, problem.in, "The input may be overwritten, but its");
        check_filter_and_work(info);
        if (is_logging(Channel::profile) && info.stream == nullptr) execution.profile = pass_logger();

        if (!problem.in_place && reads_input && is_aliased(execution)) {
            const Executable& twin = in_place_twin();
            if (twin.plan().work_bytes > info.work_bytes) execution.work = nullptr;
            run(twin, twin.plan().work_bytes, execution);
        } else {
            run(*executable_, work_bytes_, execution);
        }
    }

  private:
    Callback callback(const Callback& pointer, bool has_source, void* source_data) const {
        if (pointer.function == nullptr) return {nullptr, has_source ? source_data : nullptr};
        if (has_source) throw Error("This plan has a callback as source text, so it cannot take a pointer to another.");
        refuse_planar_callbacks(problem);
        return pointer;
    }

    static std::array<void*, 2> planes(void** array, const Side& side, const char* name, bool is_accessed) {
        const std::array pointers{required(array, name), side.format == Format::planar ? array[1] : nullptr};
        for (int plane = 0; is_accessed && plane < (side.format == Format::planar ? 2 : 1); ++plane) {
            if (pointers[plane] == nullptr)
                throw Error(fmt::format("The pointer {}[{}] is null.", name, plane), rocfft_status_invalid_arg_value);
        }
        return pointers;
    }

    static void require_two_planes(const std::array<void*, 2>& pointers, const Side& side, const char* whose) {
        if (pointers[0] == pointers[1] && side.offsets[0] == side.offsets[1])
            throw Error(fmt::format("{} two planes are one and the same.", whose), rocfft_status_invalid_arg_value);
    }

    void check_filter_and_work(const rocfft_execution_info_t& info) const {
        if (filter_problem && info.filter == nullptr) {
            throw Error("A convolution needs its filter: call rocfft_ext_execution_info_set_filter.",
                        rocfft_status_invalid_arg_value);
        }
        if (info.work != nullptr && info.work_bytes < work_bytes_) {
            throw Error(
                fmt::format("The work buffer has {} bytes, but the plan needs {}.", info.work_bytes, work_bytes_),
                rocfft_status_invalid_work_buffer);
        }
    }

    // Programs do hand an out-of-place plan one buffer twice, which works in rocFFT when the plan has one kernel.
    bool is_aliased(const Execution& execution) const {
        return execution.input == execution.output && problem.in.offsets == problem.out.offsets;
    }

    const Executable& in_place_twin() const {
        const std::scoped_lock lock(twin_mutex_);
        if (!twin_) {
            Problem in_place = problem;
            in_place.in_place = true;
            in_place.may_overwrite_input = false;
            twin_ = device_->prepare(in_place, options_);
        }
        return *twin_;
    }

    void run(const Executable& executable, std::size_t work_bytes, Execution& execution) const {
        if (work_bytes == 0 || execution.work != nullptr) return executable.run(execution);
        if (device_->is_capturing(execution.stream)) {
            throw Error(fmt::format("The stream is being captured, so this execution needs a work buffer of {} bytes: "
                                    "call rocfft_execution_info_set_work_buffer.",
                                    work_bytes),
                        rocfft_status_invalid_work_buffer);
        }
        const auto release = [&](void* memory) { device_->release(memory); };
        const std::unique_ptr<void, decltype(release)> work(device_->allocate(work_bytes), release);
        execution.work = work.get();
        executable.run(execution);
        device_->synchronize(execution.stream);
    }

    std::shared_ptr<Device> device_;
    PrepareOptions options_;
    std::unique_ptr<Executable> executable_;
    std::size_t work_bytes_;
    mutable std::mutex twin_mutex_;
    mutable std::unique_ptr<Executable> twin_;
};

}  // namespace

PrepareOptions prepare_options(const rocfft_plan_description_t& description) {
    return {.instant = is_instant(description.effort),
            .preferences = description.preferences.value_or(Preferences{}),
            .use_tuning_files = !description.preferences,
            .load_source = description.load_source,
            .store_source = description.store_source};
}

std::unique_ptr<rocfft_plan_t> make_local_plan(const Problem& problem, const rocfft_plan_description_t& description) {
    PrepareOptions options = prepare_options(description);
    if (options.has_source_callback()) refuse_planar_callbacks(problem);
    if (!description.paper_target) return std::make_unique<DevicePlan>(problem, current_device(), options);
    // Settings are for the current device's target, and not for this one.
    options.preferences = {};
    options.use_tuning_files = true;
    return std::make_unique<PaperPlan>(problem, *description.paper_target, options);
}

std::unique_ptr<rocfft_plan_t> make_filter_plan(const rocfft_plan_t& convolution) {
    if (const auto* paper = dynamic_cast<const PaperPlan*>(&convolution))
        return paper->sibling(convolution.filter_problem.value());
    return dynamic_cast<const DevicePlan&>(convolution).sibling(convolution.filter_problem.value());
}

}  // namespace splitfft
