#include "runtime/gpu/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace splitfft {
namespace {

CallbackForm form_on(const Port& port, bool pointer, const std::optional<CallbackSource>& source) {
    if (!port.is_edge) return CallbackForm::none;
    return source ? CallbackForm::source : pointer ? CallbackForm::pointer : CallbackForm::none;
}

int filter_element_bytes(const Work& work) { return 2 * scalar_bytes(work.arithmetic); }

bool reads_callers_filter(const Work& work) {
    return !work.filter_table && std::ranges::any_of(work.ops, [](const Op& op) {
        return op.kind == Op::Kind::pointwise && op.stage.kind == StageKind::filter;
    });
}

// Asks the driver about each buffer only once.
class PointerCheck {
  public:
    PointerCheck(const GpuDevice& device, void* stream) : device_(device), stream_(stream) {}

    void operator()(const char* role, const void* pointer, int scalar_size, int element_size) {
        const int alignment = device_.target().backend == Backend::cuda ? element_size : scalar_size;
        if (pointer == nullptr) refuse(role, pointer, "is null");
        if (reinterpret_cast<std::uintptr_t>(pointer) % alignment != 0) {
            refuse(role, pointer, fmt::format("is not aligned to {} bytes, which this GPU needs", alignment));
        }
        if (std::ranges::count(reachable_, pointer) > 0) return;
        const Reach reach = device_.reach(pointer, stream_);
        if (reach == Reach::unknown_memory)
            refuse(role, pointer, "is not device, pinned or managed memory; ROCFFT_BACKEND=cpu works on host memory");
        if (reach == Reach::other_device)
            refuse(role, pointer,
                   fmt::format("belongs to another device or context than the plan's, which is on device {} and has no "
                               "peer access to it",
                               device_.ordinal()));
        reachable_.at(next_++ % reachable_.size()) = pointer;
    }

  private:
    [[noreturn]] static void refuse(const char* role, const void* pointer, const std::string& fault) {
        throw Error(fmt::format("the {} buffer at {} {}", role, pointer, fault), rocfft_status_invalid_arg_value);
    }

    const GpuDevice& device_;
    void* stream_;
    std::array<const void*, 8> reachable_{};
    std::size_t next_ = 0;
};

}  // namespace

std::vector<KernelSource> kernel_sources(const Plan& plan, const CallbackChoice& callbacks) {
    std::vector<KernelSource> sources;
    for (const Sweep& sweep : plan.sweeps) {
        for (const Pass& pass : sweep.passes) {
            const CallbackForm load = form_on(pass.work.in, callbacks.load_pointer, callbacks.load_source);
            const CallbackForm store = form_on(pass.work.out, callbacks.store_pointer, callbacks.store_source);
            sources.push_back(kernel_source(kernel_spec(*pass.launch, load, store),
                                            load == CallbackForm::source ? callbacks.load_source : std::nullopt,
                                            store == CallbackForm::source ? callbacks.store_source : std::nullopt));
        }
    }
    return sources;
}

Program::Program(GpuDevice& device, Plan plan, const CallbackChoice& callbacks)
    : device_(device),
      plan_(std::move(plan)),
      has_load_callback_(callbacks.load_pointer || callbacks.load_source),
      has_store_callback_(callbacks.store_pointer || callbacks.store_source) {
    GpuResources& resources = device.resources();
    const std::vector<KernelPointer> kernels = resources.kernels(kernel_sources(plan_, callbacks));
    auto kernel = kernels.begin();
    for (const Sweep& sweep : plan_.sweeps) {
        std::vector<Step>& steps = steps_.emplace_back();
        for (const Pass& pass : sweep.passes) {
            Step& step = steps.emplace_back(Step{*kernel++});
            for (const Table& table : pass.launch->tables) step.tables.push_back(resources.table(table));
            if (pass.work.filter_table) step.filter = resources.table(*pass.work.filter_table);
        }
    }
}

std::array<void*, 2> Program::planes_of(const Port& port, const Execution& execution) const {
    if (port.buffer == Buffer::work || port.buffer == Buffer::chunk) {
        void* start = static_cast<char*>(execution.work) + (port.buffer == Buffer::chunk ? plan_.chunk_start : 0);
        return {start, start};
    }
    const std::array<void*, 2>& planes = port.buffer == Buffer::input ? execution.input : execution.output;
    return {planes[0], planes[port.format == Format::planar ? 1 : 0]};
}

void Program::check_pointers(const Execution& execution) const {
    PointerCheck check(device_, execution.stream);
    const auto check_port = [&](const Port& port, bool has_callback) {
        if (port.is_edge && has_callback) return;  // only the callback knows what the pointer means
        const char* role = port.buffer == Buffer::input ? "input" : port.buffer == Buffer::output ? "output" : "work";
        for (const void* plane : planes_of(port, execution)) {
            check(role, plane, scalar_bytes(port.precision), element_bytes(port));
        }
    };
    for (const Sweep& sweep : plan_.sweeps) {
        for (const Pass& pass : sweep.passes) {
            const Work& work = pass.work;
            check_port(work.in, has_load_callback_);
            check_port(work.out, has_store_callback_);
            if (reads_callers_filter(work)) {
                check("filter", execution.filter, scalar_bytes(work.arithmetic), filter_element_bytes(work));
            }
        }
    }
}

void Program::launch(const Pass& pass, const Step& step, Index repeat, const Execution& execution) const {
    const GpuLaunch& launch = *pass.launch;
    const Work& work = pass.work;
    // Only the part that the kernel takes is copied, or even initialised.
    union Block {
        Block() {}  // NOLINT(modernize-use-equals-default): that would be deleted
        ArgumentBlock whole;
    } block;
    std::memcpy(static_cast<void*>(&block.whole), &launch.arguments, launch.argument_bytes);
    auto& arguments = block.whole.common;

    const auto bind = [&](PortArguments& bound, const Port& port, const Callback& callback) {
        const std::array<void*, 2> planes = planes_of(port, execution);
        bound.pointers = {{planes[0], planes[1]}, port.is_edge ? callback.function : nullptr, callback.data};
        for (Index& offset : bound.offsets) offset += repeat * port.advance;
    };
    bind(arguments.in, work.in, execution.load);
    bind(arguments.out, work.out, execution.store);
    std::ranges::transform(step.tables, arguments.tables, [](const auto& table) { return table.get(); });
    if (const auto* filter = step.filter ? step.filter.get() : static_cast<const char*>(execution.filter)) {
        arguments.filter = filter + (work.filter_start + repeat * work.filter_advance) * filter_element_bytes(work);
    }

    const Driver& driver = device_.gpu().driver;
    const auto most_clusters = driver.most_threads / launch.threads / launch.cluster;
    const Index slice = std::min(most_clusters, launch.blocks / launch.cluster) * launch.cluster;
    void* parameters[] = {&block};
    for (Index first = 0; first < launch.blocks; first += slice) {
        arguments.first_block = static_cast<unsigned>(first);
        driver.launch(step.kernel->function, std::min(slice, launch.blocks - first), 1, 1, launch.threads, 1, 1,
                      launch.shared_bytes, execution.stream, parameters, nullptr);
    }
}

void Program::launch_timed(const Pass& pass, const Step& step, Index repeat, const Execution& execution) const {
    const auto destroy = [&](void* event) { device_.destroy_event(event); };
    const std::shared_ptr<void> start(device_.create_event(), destroy), stop(device_.create_event(), destroy);
    device_.record(start.get(), execution.stream);
    launch(pass, step, repeat, execution);
    device_.record(stop.get(), execution.stream);
    execution.profile(pass, step.kernel->name, device_.milliseconds_between(start.get(), stop.get()));
}

void Program::run(const Execution& execution) const {
    const ContextScope scope = device_.gpu().enter();
    check_pointers(execution);
    const auto launcher = execution.profile ? &Program::launch_timed : &Program::launch;
    for (std::size_t s = 0; s < plan_.sweeps.size(); ++s) {
        const Sweep& sweep = plan_.sweeps[s];
        for (Index repeat = 0; repeat < sweep.repeats; ++repeat) {
            for (std::size_t p = 0; p < sweep.passes.size(); ++p) {
                (this->*launcher)(sweep.passes[p], steps_[s][p], repeat, execution);
            }
        }
    }
}

}  // namespace splitfft
