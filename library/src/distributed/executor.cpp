#include "distributed/executor.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace splitfft::distributed {
namespace {

// The copy engine takes the innermost loop, if it reaches both ends.
void copy(Device& device, void* stream, char* to, const char* from, std::size_t bytes, std::span<const Loop> loops,
          bool is_connected) {
    if (loops.empty()) return device.copy(to, from, bytes, stream);
    const Loop& outer = loops.back();
    if (loops.size() == 1 && is_connected) {
        const auto size = [](Index value) { return static_cast<std::size_t>(value); };
        return device.copy_rows({to, from, size(outer.to_pitch), size(outer.from_pitch), bytes, size(outer.count)},
                                stream);
    }
    for (Index i = 0; i < outer.count; ++i) {
        copy(device, stream, to + i * outer.to_pitch, from + i * outer.from_pitch, bytes, loops.first(loops.size() - 1),
             is_connected);
    }
}

}  // namespace

Executor::Executor(const Schedule& schedule, const Problem& problem, Network& network, const PrepareOptions& options)
    : steps_(schedule.steps),
      output_bytes_(bytes_of(problem, problem.out.format)),
      has_real_output_(problem.out.format == Format::real),
      prepared_(steps_.size()) {
    // First, so that a transform too large for its devices is refused before any slow work.
    for (const auto& [buffer, bytes] : schedule.own_bytes) {
        Device& owner = device(buffer.index);
        buffers_[buffer] = buffer.memory == Memory::pinned
                               ? keep(buffer.index, owner.allocate_pinned(bytes), &Device::release_pinned)
                               : keep(buffer.index, owner.allocate(bytes), &Device::release);
    }
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        const Step& step = steps_[index];
        if (step.is_message())
            prepared_[index].message = network.prepare(step);
        else
            prepared_[index].lane = lane_of(step);
        if (step.kind == Step::Kind::transform) prepared_[index].executable = executable_of(step, options);
        for (const int earlier : step.waits) {
            Prepared& awaited = prepared_[earlier];
            if (!awaited.message && awaited.event == nullptr)
                awaited.event =
                    keep(steps_[earlier].device, awaited.lane.device->create_event(), &Device::destroy_event);
        }
    }
    for (const auto& [ordinal, owner] : devices_) {
        std::size_t bytes = 0;
        for (const auto& [where, local, executable] : executables_)
            if (where == ordinal) bytes = std::max(bytes, executable->plan().work_bytes);
        work_[ordinal] = bytes > 0 ? keep(ordinal, owner->allocate(bytes), &Device::release) : nullptr;
    }
}

Device& Executor::device(int ordinal) {
    std::shared_ptr<Device>& known = devices_[ordinal];
    if (!known) known = device_at(ordinal);
    return *known;
}

void* Executor::keep(int ordinal, void* handle, void (Device::*release)(void*) noexcept) {
    std::shared_ptr<void> owned(handle, [owner = devices_.at(ordinal), release](void* h) { (*owner.*release)(h); });
    handles_.push_back(std::move(owned));
    return handle;
}

Executor::Lane Executor::lane_of(const Step& step) {
    Lane& lane = lanes_[{step.device, step.lane}];
    if (lane.device != nullptr) return lane;
    Device& own = device(step.device);
    return lane = {&own, keep(step.device, own.create_stream(), &Device::destroy_stream),
                   step.lane < 0 || (own.connect(device(step.lane)) && device(step.lane).connect(own))};
}

const Executable* Executor::executable_of(const Step& step, const PrepareOptions& options) {
    for (const auto& [ordinal, problem, executable] : executables_)
        if (ordinal == step.device && problem == step.problem) return executable.get();
    executables_.emplace_back(step.device, step.problem, device(step.device).prepare(step.problem, options));
    return std::get<2>(executables_.back()).get();
}

char* Executor::pointer(const Address& address, void* const* in, void* const* out) const {
    const auto [memory, index] = address.buffer;
    auto* base = static_cast<char*>(memory == Memory::input      ? in[index]
                                    : memory <= Memory::borrowed ? out[index]
                                                                 : buffers_.at(address.buffer));
    if (memory == Memory::borrowed && has_real_output_) base += reinterpret_cast<std::uintptr_t>(base) & output_bytes_;
    return base + address.offset;
}

void Executor::run_on_device(const Step& step, const Prepared& prepared, char* from, char* to) const {
    const auto [own, stream, is_connected] = prepared.lane;
    if (step.kind == Step::Kind::transform) {
        prepared.executable->run({.input = {from}, .output = {to}, .work = work_.at(step.device), .stream = stream});
    } else if (step.kind == Step::Kind::copy) {
        copy(*own, stream, to, from, step.run_bytes, step.loops, is_connected);
    }
    if (prepared.event != nullptr) own->record(prepared.event, stream);
}

void Executor::run(void* const* in, void* const* out) {
    std::exception_ptr failure;
    const auto attempt = [&](const auto& call) {
        try {
            call();
        } catch (const std::exception&) {
            if (!failure) failure = std::current_exception();
        }
    };
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        const Step& step = steps_[index];
        const Prepared& prepared = prepared_[index];
        for (const int earlier : step.waits) {
            const Prepared& awaited = prepared_[earlier];
            attempt([&] {
                if (awaited.message)
                    awaited.message->wait();
                else if (prepared.message)
                    awaited.lane.device->synchronize_event(awaited.event);
                else
                    prepared.lane.device->wait(prepared.lane.stream, awaited.event);
            });
        }
        const bool has_data = step.kind != Step::Kind::gate;
        char* const from = has_data ? pointer(step.from, in, out) : nullptr;
        char* const to = has_data ? pointer(step.to, in, out) : nullptr;
        if (prepared.message)
            attempt([&] { prepared.message->start(from); });
        else if (!failure)
            attempt([&] { run_on_device(step, prepared, from, to); });
    }
    // The last gates would do, unless something has failed.
    for (const auto& entry : lanes_) attempt([&] { entry.second.device->synchronize(entry.second.stream); });
    if (failure) std::rethrow_exception(failure);
}

std::string Executor::explain(const Step& step) const {
    const Prepared& prepared = prepared_[&step - steps_.data()];
    return splitfft::explain(prepared.executable->plan(), prepared.lane.device->target());
}

}  // namespace splitfft::distributed
