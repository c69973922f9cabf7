// A recipe's one serialisation: the C++ that instantiates its kernel. The name is a hash of that, behind a few words.
#include <fmt/format.h>
#include <xxhash.h>

#include <span>

#include "plan/gpu/launch.h"

namespace splitfft {
namespace {

template <class Enum>
std::string cast(const char* type, Enum value) {
    return fmt::format("{}({})", type, static_cast<int>(value));
}

std::string list(const int* numbers, int count) {
    return fmt::format("{{{}}}", fmt::join(numbers, numbers + count, ","));
}

std::string text(const TileAxis& axis, int /*rank*/) {
    return fmt::format("{{{},{},{}}}", axis.ragged, axis.width, axis.first_kept);
}

std::string text(const PortRecipe& port) {
    return fmt::format("{{{},{},{},{},{},{},{},{},{},{}}}", cast("Format", port.format),
                       cast("Precision", port.precision), port.mapped, port.two_segments, port.negates, port.mirrored,
                       port.adjacent, port.streaming, port.unit_axis, cast("CallbackForm", port.callback));
}

std::string text(const StageRecipe& stage, int /*rank*/) {
    return fmt::format("{{{},{},{},{},{}}}", cast("StageKind", stage.kind), cast("StageIndex", stage.index), stage.axis,
                       stage.table, stage.numbers);
}

std::string text(const Step& step, int rank) {
    const Exchange& exchange = step.exchange;
    return fmt::format("\n    {{{},{},{},{},{},{},{},{},{},{},{},{},{},{{{},{},{},{},{}}}}}",
                       cast("StepKind", step.kind), step.axis, step.length, step.radix, step.span, step.valid,
                       step.kept, step.table, step.first_stage, step.end_stage, step.in_registers,
                       list(step.extents, rank), list(step.order, rank), list(exchange.pitches, rank), exchange.block,
                       exchange.pad, exchange.swizzle, exchange.swizzle_mask);
}

template <class Part>
std::string text(const Part* parts, int count, int rank) {
    std::string all;
    for (const Part& part : std::span(parts, count)) all += text(part, rank) + ",";
    return fmt::format("{},{{{}}}", count, all);
}

const char* name_of(Precision precision) { return precision == Precision::f64 ? "f64" : "f32"; }

// Such as 64x64 or 4096r: the lengths of its transforms, with r for a real step.
std::string shape(const Recipe& recipe) {
    std::string words;
    for (const Step& step : std::span(recipe.steps, recipe.step_count)) {
        if (step.kind != StepKind::butterfly)
            words += "r";
        else if (step.span == 1 && step.radix > 1)
            words += fmt::format("{}{}", words.empty() ? "" : "x", step.length);
    }
    return words.empty() ? "copy" : words;
}

KernelSpec any_length_kernel(Precision arithmetic, bool wide, bool callbacks) {
    wide |= callbacks;  // calls cost far more than wide offsets, so one variant will do
    const std::string name =
        fmt::format("fft_any_{}{}{}", name_of(arithmetic), wide ? "_wide" : "", callbacks ? "_callbacks" : "");
    return {name, fmt::format(
                      "SPLITFFT_KERNEL({}, 1, ) void {}(SPLITFFT_ARGUMENTS splitfft::AnyLengthArguments arguments) {{\n"
                      "    splitfft::AnyLengthKernel<{}, {}, splitfft::CallbackForm::{}>(arguments).run();\n}}\n",
                      any_length_threads, name, arithmetic == Precision::f64 ? "double" : "float",
                      wide ? "splitfft::Index" : "int", callbacks ? "pointer" : "none")};
}

}  // namespace

KernelSpec kernel_spec(const GpuLaunch& launch, CallbackForm load, CallbackForm store) {
    Recipe recipe = launch.arguments.recipe;
    if (launch.any_length)
        return any_length_kernel(recipe.arithmetic, recipe.wide,
                                 load != CallbackForm::none || store != CallbackForm::none);
    recipe.in.callback = load;
    recipe.out.callback = store;
    const int rank = recipe.rank;
    const std::string value =
        fmt::format("{{{},{},{},{},{},{},{},{},{},\n    {},{},\n    {},{}}}", cast("Precision", recipe.arithmetic),
                    recipe.wide, recipe.dims, recipe.threads, recipe.least_blocks, recipe.parts, recipe.cluster,
                    recipe.block_words, text(recipe.axes, rank, rank), text(recipe.in), text(recipe.out),
                    text(recipe.stages, recipe.stage_count, rank), text(recipe.steps, recipe.step_count, rank));
    const std::string name = fmt::format("fft_{}_{}_{:016x}", shape(recipe), name_of(recipe.arithmetic),
                                         XXH3_64bits(value.data(), value.size()));
    return {
        name,
        fmt::format(
            "{3}{4}namespace splitfft {{\nstruct {0}_recipe {{\n    static constexpr Recipe recipe = {1};\n}};\n}}\n"
            "SPLITFFT_KERNEL({2}, {7}, {5}) void {0}(SPLITFFT_ARGUMENTS splitfft::KernelArguments<{6}> arguments) {{\n"
            "    splitfft::run_compiled<splitfft::{0}_recipe>(arguments);\n}}\n",
            name, value, recipe.threads, load == CallbackForm::source ? "SPLITFFT_BIND_LOAD_CALLBACK\n" : "",
            store == CallbackForm::source ? "SPLITFFT_BIND_STORE_CALLBACK\n" : "",
            recipe.cluster > 1 ? fmt::format("__cluster_dims__({}, 1, 1)", recipe.cluster) : "", recipe.dims,
            recipe.least_blocks)};
}

std::vector<KernelSpec> any_length_kernels(const Target& target) {
    std::vector<KernelSpec> all;
    for (const Precision arithmetic : {Precision::f32, Precision::f64}) {
        for (const bool wide : {false, true}) all.push_back(any_length_kernel(arithmetic, wide, false));
        if (target.backend == Backend::hip) all.push_back(any_length_kernel(arithmetic, true, true));
    }
    return all;
}

}  // namespace splitfft
