#include "runtime/device.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "support/error.h"
#include "tuning/tuning.h"

namespace splitfft {

Plan chosen_plan(const Problem& problem, const Target& target, const PrepareOptions& options) {
    // The any-length kernels take no callback as source text.
    if (options.instant && target.backend != Backend::cpu && !options.has_source_callback())
        return make_plan(problem, target, {.any_length = true});
    return (options.use_tuning_files ? make_tuned_plan : make_plan)(problem, target, options.preferences);
}

// The tables of a very long transform take minutes and may exhaust the host, so first see whether it could ever run.
std::unique_ptr<Executable> Device::prepare(const Problem& problem, const PrepareOptions& options) {
    const auto is_very_long = [](const Axis& axis) { return axis.kind != AxisKind::batch && axis.length > 1 << 27; };
    if (std::ranges::any_of(problem.axes, is_very_long)) {
        const std::size_t needed = make_plan(problem, target()).work_bytes;
        // Managed memory may draw on the host's as well as a GPU's own.
        const std::size_t memory =
            sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) + (target().backend == Backend::cpu ? 0 : free_bytes());
        if (needed > memory) {
            throw Error(
                fmt::format("The transform needs a work buffer of {} bytes, but the memory has {}.", needed, memory));
        }
    }
    return make_executable(problem, options);
}

}  // namespace splitfft
