// A schedule as text.
#include <fmt/format.h>

#include <algorithm>

#include "distributed/schedule.h"

namespace splitfft::distributed {
namespace {

std::string describe_stage(const Problem& problem, const Stage& stage) {
    std::vector<Index> extents, axes;
    for (int axis = 0; axis < std::ssize(problem.axes); ++axis) {
        extents.push_back(box_of(problem, stage, largest_part(stage.parts), stage.before).extent(axis));
        if (stage.axes[axis]) axes.push_back(axis);
    }
    return fmt::format("{} parts of up to {}; {}", stage.parts.size(), fmt::join(extents, "x"),
                       axes.empty() ? "no transform" : fmt::format("transforms axes {}", fmt::join(axes, ", ")));
}

std::string describe_exchange(const Schedule& schedule, int stage) {
    Index messages = 0, sent = 0, kept = 0;
    for (const Step& step : schedule.steps) {
        if (step.stage != stage) continue;
        const bool is_copy = step.kind == Step::Kind::copy && step.lane >= 0;
        if (is_copy && step.lane == step.device)
            kept += step.bytes();
        else if (is_copy || step.kind == Step::Kind::send)
            ++messages, sent += step.bytes();
    }
    return fmt::format("this rank sends {} bytes in {} messages; {} bytes stay on their device; chunks: {}", sent,
                       messages, kept, schedule.routes[stage].chunks);
}

}  // namespace

std::string explain(const Problem& problem, const Schedule& schedule,
                    const std::function<std::string(const Step&)>& explain_transform) {
    std::string text = fmt::format("exchanges: {}\n", schedule.routes.size());
    std::map<int, std::array<Index, 2>> memory;
    for (const auto& [buffer, bytes] : schedule.own_bytes)
        memory[buffer.index][buffer.memory == Memory::pinned] += bytes;
    for (const auto& [device, bytes] : memory)
        text +=
            fmt::format("device {}: {} bytes of exchange buffers, and {} on the host\n", device, bytes[0], bytes[1]);
    for (int stage = 0; stage < std::ssize(schedule.stages); ++stage) {
        text += fmt::format("stage {}: {}\n", stage + 1, describe_stage(problem, schedule.stages[stage]));
        const auto first = std::ranges::find_if(schedule.steps, [&](const Step& step) {
            return step.stage == stage && step.kind == Step::Kind::transform;
        });
        if (first != schedule.steps.end())
            text += fmt::format("the first chunk on device {}, {}", first->device, explain_transform(*first));
        if (stage < std::ssize(schedule.routes))
            text += fmt::format("exchange {}: {}\n", stage + 1, describe_exchange(schedule, stage));
    }
    return text;
}

}  // namespace splitfft::distributed
