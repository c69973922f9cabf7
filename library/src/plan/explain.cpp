// A plan as text.
#include <fmt/format.h>

#include <array>
#include <span>

#include "plan/gpu/launch.h"
#include "plan/plan.h"

namespace splitfft {
namespace {

std::string describe(const Op& op) {
    constexpr std::array stages{"conjugate", "weigh", "filter", "twiddle", "one-sided"};
    constexpr std::array kinds{"fft", "resize to", "split real", "merge real"};
    if (op.kind == Op::Kind::pointwise) return stages.at(static_cast<int>(op.stage.kind));
    return fmt::format("{} {}", kinds.at(static_cast<int>(op.kind)), op.length);
}

std::string describe(const Work& work) {
    constexpr std::array buffers{"input", "output", "work", "chunk"};
    std::vector<std::string> ops, dims;
    for (const Op& op : work.ops) ops.push_back(describe(op));
    for (const Dim& dim : work.dims) dims.push_back(std::to_string(dim.length));
    return fmt::format("{} -> {} on {}: {}", buffers.at(static_cast<int>(work.in.buffer)),
                       buffers.at(static_cast<int>(work.out.buffer)), fmt::join(dims, "x"),
                       ops.empty() ? "copy" : fmt::to_string(fmt::join(ops, ", ")));
}

std::string describe(const GpuLaunch& launch) {
    const Recipe& recipe = launch.arguments.recipe;
    std::vector<int> widths, radices;
    for (const TileAxis& axis : std::span(recipe.axes, recipe.rank)) widths.push_back(axis.width);
    for (const Step& step : std::span(recipe.steps, recipe.step_count)) radices.push_back(step.radix);
    return fmt::format("  kernel {}\n  tile {}, radices {}, {} blocks of {} threads{}, {} bytes of shared memory\n",
                       kernel_spec(launch).name, fmt::join(widths, "x"), fmt::join(radices, " "), launch.blocks,
                       launch.threads, launch.cluster > 1 ? fmt::format(" in clusters of {}", launch.cluster) : "",
                       launch.shared_bytes);
}

}  // namespace

std::string explain(const Plan& plan, const Target& target) {
    std::string passes;
    int count = 0;
    double moved = 0;
    for (const Sweep& sweep : plan.sweeps) {
        for (const Pass& pass : sweep.passes) {
            const auto repeats = static_cast<double>(sweep.repeats);
            const double loaded = bytes_loaded(pass.work) * repeats, stored = bytes_stored(pass.work) * repeats;
            moved += loaded + stored;
            passes += fmt::format("pass {}: {}\n{}  loads {:.0f} and stores {:.0f} bytes{}\n", ++count,
                                  describe(pass.work), pass.launch ? describe(*pass.launch) : "", loaded, stored,
                                  sweep.repeats > 1 ? fmt::format(", in {} chunks", sweep.repeats) : "");
        }
    }
    return fmt::format("target {}: {} {}, {:.0f} bytes moved, {} bytes of work buffer\n{}", target.name, count,
                       count == 1 ? "pass" : "passes", moved, plan.work_bytes, passes);
}

}  // namespace splitfft
