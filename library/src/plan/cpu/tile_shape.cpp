#include "plan/cpu/tile_shape.h"

#include <algorithm>
#include <utility>

#include "plan/cpu/radices.h"
#include "plan/numbers.h"

namespace splitfft::cpu {
namespace {

// In cycles for each slot, unless they say otherwise.
constexpr double step_cycles = 12;  // for each call
constexpr double pointwise_cycles = 2.1, column_cycles = 2.2, row_cycles = 4.5, strided_cycles_a_lane = 1.8;
constexpr double pass_cycles = 60;
constexpr Index first_cache_bytes = 36 << 10;

double arithmetic_cycles(const Work& work, Index length) {
    double cycles = 0;
    for (const Op& op : work.ops) {
        const Index before = std::exchange(length, length_after(op, length));
        const auto points = double(length);
        if (op.kind == Op::Kind::fft) {
            const Radices radices = choose_radices(int(length));
            cycles += radices.cycles * points + step_cycles * double(radices.order.size());
        } else if (op.kind == Op::Kind::resize) {
            cycles += pointwise_cycles * double(std::max<Index>(length - before, 0));
        } else if (op.kind != Op::Kind::pointwise || op.stage.kind != StageKind::conjugate) {
            const bool twice =
                op.kind == Op::Kind::pointwise &&
                (op.stage.kind == StageKind::filter ||
                 (op.stage.kind == StageKind::twiddle && has_two_twiddle_tables(op.stage.length, work.arithmetic)));
            cycles += (pointwise_cycles * points + step_cycles) * (twice ? 2 : 1);
        }
    }
    return cycles;
}

double transfer_cycles(const Work& work, bool is_input, TileShape shape, Index points, int width) {
    const Port& port = is_input ? work.in : work.out;
    const auto stride = [&](int dim) { return dim == TileShape::none ? 0 : stride_at(port, work.dims[dim], is_input); };
    const bool adjacent_reals = port.format == Format::two_reals &&
                                (port.mapped ? stride(shape.line) == 2 : port.offsets[1] == port.offsets[0] + 1);
    const int scalars = port.format == Format::interleaved || adjacent_reals ? 2 : 1;
    const Index unit = adjacent_reals ? 2 : 1;
    const double parts = port.format == Format::real ? 0.6 : 1;
    if (stride(shape.lanes) == unit) return step_cycles + column_cycles * double(points);
    if (stride(shape.line) == unit)
        return step_cycles + parts * row_cycles * double(round_up<Index>(points * scalars, width)) / scalars;
    return step_cycles + parts * strided_cycles_a_lane * double(width * points);
}

}  // namespace

TileShape choose_tile_shape(const Work& work, const Target& target) {
    const int width = target.lanes * int(sizeof(float)) / scalar_bytes(work.arithmetic);
    const auto kept = [&](int dim) { return stored_length(work, dim) - work.dims[dim].first_kept; };
    int line = TileShape::none;
    double lines = 1;
    for (int d = 0; d < std::ssize(work.dims); ++d)
        is_independent(work, d) ? void(lines *= double(kept(d))) : void(line = d);
    const Index loaded = line == TileShape::none ? 1 : work.dims[line].length;
    const Index stored = line == TileShape::none ? 1 : kept(line);
    Index longest = loaded;
    for (const Op& op : work.ops) longest = std::max(longest, op.length);

    const Index tile_bytes = longest * 2 * target.lanes * Index{sizeof(float)};
    const double slowdown = tile_bytes <= first_cache_bytes ? 1 : tile_bytes <= target.cache_bytes / 2 ? 1.5 : 3;
    const double arithmetic = arithmetic_cycles(work, loaded);
    TileShape best;
    for (int lanes = TileShape::none; lanes < std::ssize(work.dims); ++lanes) {
        if (lanes != TileShape::none && (lanes == line || kept(lanes) == 1)) continue;
        TileShape shape{line, lanes};
        const Index across = lanes == TileShape::none ? 1 : kept(lanes);
        const double tiles = lines / double(across) * double(divide_up<Index>(across, width));
        shape.cycles = pass_cycles + tiles * slowdown *
                                         (arithmetic + transfer_cycles(work, true, shape, loaded, width) +
                                          transfer_cycles(work, false, shape, stored, width));
        if (lanes == TileShape::none || shape.cycles < best.cycles) best = shape;
    }
    return best;
}

}  // namespace splitfft::cpu
