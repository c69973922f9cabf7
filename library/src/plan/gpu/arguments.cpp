#include "plan/gpu/arguments.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "plan/numbers.h"

namespace splitfft {
namespace {

// Leaves room for the sums and doublings that kernels do.
constexpr double narrow_limit = 1 << 30;

DimArguments dim_arguments(const Dim& dim, Index width) {
    DimArguments arguments{};
    std::ranges::copy(dim.forms, arguments.forms);
    arguments.tiles = static_cast<unsigned>(divide_up(dim.length, width));
    arguments.last_width = static_cast<unsigned>(dim.length - (arguments.tiles - 1) * width);
    // Granlund and Montgomery's division by an invariant integer; its sum cannot overflow for numbers below 2^31.
    arguments.tiles_shift = std::bit_width(arguments.tiles - 1);
    const std::uint64_t excess = (std::uint64_t{1} << arguments.tiles_shift) - arguments.tiles;
    arguments.tiles_magic = static_cast<unsigned>((excess << 32) / arguments.tiles + 1);
    return arguments;
}

IndexMap strided(IndexMap map, Index stride) {
    for (Segment* segment : {&map.first, &map.second}) {
        segment->origin *= stride;
        segment->step *= stride;
    }
    return map;
}

PortArguments port_arguments(const Port& port) {
    return {.pointers = {},
            .offsets = {port.offsets[0], port.offsets[1]},
            .maps = {strided(port.maps[0], port.map_stride), strided(port.maps[1], port.map_stride)},
            .mirror_period = port.mirror_period,
            .factors = {port.scale, port.conjugate ? -port.scale : port.scale}};
}

PortRecipe port_recipe(const Work& work, const Tiling& tiling, End end, bool streaming) {
    const Port& port = port_at(work, end);
    PortRecipe recipe{.format = port.format,
                      .precision = port.precision,
                      .mapped = port.mapped,
                      .two_segments = std::ranges::any_of(
                          port.maps, [](const IndexMap& map) { return map.second.begin < map.second.end; }),
                      .negates = std::ranges::any_of(
                          port.maps, [](const IndexMap& map) { return map.first.negated || map.second.negated; }),
                      .mirrored = port.mirror_period != 0,
                      .adjacent = has_adjacent_reals(port),
                      .streaming = streaming && port.is_edge,
                      .unit_axis = -1,
                      .callback = CallbackForm::none};
    for (int a = 0; a < tiling.rank; ++a)
        if (tiling.dims[a] >= 0 && work.dims[tiling.dims[a]].forms[offset_form(end)] == (recipe.adjacent ? 2 : 1))
            recipe.unit_axis = a;
    return recipe;
}

bool needs_wide_numbers(const Work& work, const Tiling& tiling) {
    const auto reach = [&](int dim, Form form, Index length) {
        return static_cast<double>(work.dims[dim].forms[form]) * static_cast<double>(length);
    };
    const auto in_tile = [&](Form form) {
        double sum = 0;
        for (int a = 0; a < tiling.rank; ++a)
            if (const int d = tiling.dims[a]; d >= 0)
                sum += reach(d, form, a < tiling.whole ? peak_length(work, d) : tiling.widths[a]);
        return sum;
    };
    const auto in_all = [&](Form form) {
        double sum = 0;
        for (int d = 0; d < std::ssize(work.dims); ++d) sum += reach(d, form, peak_length(work, d));
        return sum;
    };
    double largest = in_tile(filter_offset) * 2 * scalar_bytes(work.arithmetic);
    for (const End end : {source, destination}) {
        const Port& port = port_at(work, end);
        const double indices = in_all(index_form(end));
        // A map reaches at most twice as many elements as it has indices.
        const double elements = in_tile(offset_form(end)) + 2 * indices * static_cast<double>(port.map_stride);
        largest = std::max({largest, elements * element_bytes(port), 2 * indices});
    }
    for (const Op& op : work.ops) largest = std::max(largest, static_cast<double>(op.stage.length));
    return largest >= narrow_limit;
}

}  // namespace

void set_layout_arguments(GpuLaunch& launch, const Work& work, const Tiling& tiling, bool streaming) {
    Recipe& recipe = launch.arguments.recipe;
    KernelArguments<max_dims>& arguments = launch.arguments.common;
    recipe.in = port_recipe(work, tiling, source, streaming);
    recipe.out = port_recipe(work, tiling, destination, streaming);
    recipe.wide = needs_wide_numbers(work, tiling);
    arguments.in = port_arguments(work.in);
    arguments.out = port_arguments(work.out);

    for (int a = 0; a < tiling.rank; ++a)
        arguments.dims[arguments.rank++] =
            dim_arguments(tiling.dims[a] >= 0 ? work.dims[tiling.dims[a]] : Dim{}, tiling.widths[a]);
    // Blocks that run together should work on neighbouring memory.
    std::vector<Dim> others;
    for (int d = 0; d < std::ssize(work.dims); ++d)
        if (std::count(tiling.dims.begin(), tiling.dims.begin() + tiling.rank, d) == 0) others.push_back(work.dims[d]);
    std::ranges::stable_sort(others, {}, [&](const Dim& dim) { return stride_bytes(work, dim, source); });
    for (const Dim& dim : others) arguments.dims[arguments.rank++] = dim_arguments(dim, 1);

    launch.blocks = launch.cluster;
    for (int d = 0; d < arguments.rank; ++d) launch.blocks *= arguments.dims[d].tiles;
    recipe.dims = arguments.rank <= few_dims ? few_dims : max_dims;
    launch.argument_bytes = launch.any_length         ? sizeof(AnyLengthArguments)
                            : recipe.dims == few_dims ? sizeof(KernelArguments<few_dims>)
                                                      : sizeof(KernelArguments<max_dims>);
}

}  // namespace splitfft
