#include "plan/cpu/tile_shape.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "plan/cpu/radices.h"
#include "plan/numbers.h"

namespace splitfft::cpu {
namespace {

// In cycles for each slot.
constexpr double pointwise_cycles = 3, lane_factor_cycles = 4.5, column_cycles = 3, direct_column_cycles = 1,
                 row_cycles = 4, strided_cycles_a_lane = 1.2, second_cache_cycles = 1.2;
// In cycles for each pass, tile and call; and for a tile that lies across several segments of a map.
constexpr double pass_cycles = 100, tile_cycles = 40, call_cycles = 15, mapping_cycles = 150;

constexpr Index first_cache_bytes = 36 << 10, least_tile_bytes = 8 << 10;
// Columns whose stride is a multiple of the first share few cache sets, unless they are read in runs of the second.
constexpr Index aliasing_stride_bytes = 2048, long_run_bytes = 1024;

struct Effort {
    double cycles = 0;  // for a group
    double sweeps = 0;  // over the slots
};

Effort arithmetic_effort(const OneLine& pass, Index length) {
    Effort total;
    const auto add = [&](double cycles, Index slots, double calls = 1) {
        total.cycles += cycles * double(slots) + call_cycles * calls;
        total.sweeps += double(slots) * calls;
    };
    for (const Op& op : pass.work.ops) {
        const Index before = std::exchange(length, length_after(op, length));
        if (op.kind == Op::Kind::fft) {
            for (const int axis : pass.axes_of(op)) {
                const Radices radices = choose_radices(axis);
                add(radices.cycles, length, double(radices.order.size()));
            }
        } else if (op.kind == Op::Kind::resize) {
            if (length > before) add(pointwise_cycles, length - before);
        } else if (op.kind != Op::Kind::pointwise) {
            add(pointwise_cycles, length);
        } else if (op.stage.kind == StageKind::filter) {
            add(column_cycles + lane_factor_cycles, length, 2);
        } else if (op.stage.kind != StageKind::conjugate) {
            add(op.stage.index == StageIndex::coordinate ? pointwise_cycles : lane_factor_cycles, length);
        }
    }
    return total;
}

// The load or the store of a tile.
class Side {
  public:
    Side(const Work& work, bool is_input, const TileShape& shape)
        : work_(work), port_(is_input ? work.in : work.out), is_input_(is_input), shape_(shape) {
        const bool adjacent_reals = port_.format == Format::two_reals &&
                                    (port_.mapped ? stride(shape.line) == 2 : port_.offsets[1] == port_.offsets[0] + 1);
        scalars_ = port_.format == Format::interleaved || adjacent_reals ? 2 : 1;
        unit_ = adjacent_reals ? 2 : 1;
    }

    bool is_columns() const { return stride(shape_.lanes) == unit_; }
    Index run_bytes(int width) const { return Index{width} * scalars_ * scalar_bytes(port_.precision); }
    bool aliases(const Target& target) const {
        const Index bytes = stride(shape_.line) * element_bytes(port_);
        return is_columns() && bytes % aliasing_stride_bytes == 0 && bytes > 0 &&
               bytes * work_.dims[shape_.line].length > target.cache_bytes / 2;
    }

    double cycles(Index points, int width) const {
        const double parts = port_.format == Format::real ? 0.7 : 1;
        const bool is_direct = scalars_ == 2 && !port_.mapped && port_.precision == work_.arithmetic &&
                               !shape_.moves_long_runs && !work_.ops.empty() &&
                               (is_input_ ? work_.ops.front() : work_.ops.back()).kind == Op::Kind::fft;
        const double fixed = (call_cycles + (is_mapped_by_tile() ? mapping_cycles : 0)) / shape_.groups;
        if (is_columns())
            return is_direct ? direct_column_cycles * double(points) : fixed + column_cycles * double(points);
        // Maps that only reorder a row still leave it a row.
        if (stride(shape_.line) == unit_ || (port_.mapped && port_.map_stride == 1 && !is_mapped_by_tile()))
            return fixed + parts * row_cycles * double(round_up<Index>(points * scalars_, width)) / scalars_;
        return fixed + parts * strided_cycles_a_lane * double(width * points);
    }

  private:
    Index stride(int dim) const { return dim == TileShape::none ? 0 : stride_at(port_, work_.dims[dim], is_input_); }
    bool is_mapped_by_tile() const {
        for (int d = 0; d < std::ssize(work_.dims) && port_.mapped; ++d)
            if (d != shape_.line && work_.dims[d].forms[is_input_ ? in_index : out_index] != 0) return true;
        return false;
    }

    const Work& work_;
    const Port& port_;
    bool is_input_;
    const TileShape& shape_;
    int scalars_;  // of a value that lie side by side
    Index unit_;   // the stride of values that do
};

TileShape best_along(int line, const OneLine& pass, const Target& target) {
    const Work& work = pass.work;
    const int width = target.lanes * int(sizeof(float)) / scalar_bytes(work.arithmetic);
    const auto kept = [&](int dim) {
        return dim == TileShape::none ? 1 : stored_length(work, dim) - work.dims[dim].first_kept;
    };
    double lines = 1;
    for (int d = 0; d < std::ssize(work.dims); ++d) lines *= d == line ? 1 : double(kept(d));
    const Index loaded = line == TileShape::none ? 1 : work.dims[line].length;
    Index longest = loaded;
    for (const Op& op : work.ops) longest = std::max(longest, op.length);
    const Index group_bytes = longest * 2 * target.lanes * Index{sizeof(float)};
    const Effort arithmetic = arithmetic_effort(pass, loaded);
    // A group that outgrows a cache goes to the next and back in each sweep.
    const auto spill_cycles = [&](Index bytes, double sweeps) {
        const double fullness = double(bytes) / double(target.cache_bytes);
        return sweeps * second_cache_cycles *
               ((bytes > first_cache_bytes ? 1 : 0) + 6 * fullness * std::min(fullness, 1.0));
    };

    TileShape best;
    for (int lanes = TileShape::none; lanes < std::ssize(work.dims); ++lanes) {
        if (lanes != TileShape::none && (lanes == line || kept(lanes) == 1)) continue;
        TileShape shape{line, lanes};
        const Side in(work, true, shape), out(work, false, shape);
        const Index across = divide_up<Index>(kept(lanes), width);
        auto groups = Index(std::bit_floor(std::size_t(least_tile_bytes / group_bytes)));
        double aliasing = 0;  // cycles for each slot that is moved
        for (const Side* side : {&in, &out}) {
            if (!side->aliases(target)) continue;
            const Index wanted = long_run_bytes / side->run_bytes(width);
            const Index possible = std::clamp<Index>(target.cache_bytes / 2 / group_bytes, 1, std::min(wanted, across));
            groups = std::max(groups, possible);
            shape.moves_long_runs |= possible > 1;
            aliasing += double(wanted) / double(possible);
        }
        shape.groups = int(std::clamp<Index>(groups, 1, across));
        const auto moved = double(loaded + kept(line));
        const double group_cycles = arithmetic.cycles + spill_cycles(group_bytes, arithmetic.sweeps) +
                                    in.cycles(loaded, width) + out.cycles(kept(line), width) + aliasing * moved +
                                    spill_cycles(group_bytes * shape.groups, moved) + tile_cycles / shape.groups;
        shape.cycles = pass_cycles + lines / double(kept(lanes)) * double(across) * group_cycles;
        if (lanes == TileShape::none || shape.cycles < best.cycles) best = shape;
    }
    return best;
}

}  // namespace

TileShape choose_tile_shape(const OneLine& pass, const Target& target) {
    const Work& work = pass.work;
    for (int d = 0; d < std::ssize(work.dims); ++d)
        if (!is_independent(work, d)) return best_along(d, pass, target);
    // A copy may run along any dimension that is not too long, and is not the one that tells mirror lines apart.
    TileShape best = best_along(TileShape::none, pass, target);
    for (int d = 0; d < std::ssize(work.dims); ++d) {
        const Dim& dim = work.dims[d];
        if (dim.length > longest_line || dim.forms[in_cofactor] != 0) continue;
        if (const TileShape shape = best_along(d, pass, target); shape.cycles < best.cycles) best = shape;
    }
    return best;
}

}  // namespace splitfft::cpu
