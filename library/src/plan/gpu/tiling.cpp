#include "plan/gpu/tiling.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "plan/numbers.h"

namespace splitfft {
namespace {

constexpr Index nowhere = std::numeric_limits<Index>::max();
// A tile that has both gains nothing by growing.
constexpr Index ample_points = 4096;
constexpr double ample_run_bytes = 256;
// Below this a block is too small to be worth its start.
constexpr Index few_points = 384;
constexpr double most_tiles = 1 << 28;  // so that clusters of 8 make fewer than 2^31 blocks

class Tiler {
  public:
    Tiler(const Work& work, Index most_points, bool two_axes)
        : work_(work), most_points_(most_points), two_axes_(two_axes) {}

    std::vector<Tiling> all() && {
        std::vector<int> batches;
        Tiling tiling;
        Index points = 1;
        for (int d = 0; d < std::ssize(work_.dims); ++d) {
            if (is_independent(work_, d)) {
                batches.push_back(d);
                continue;
            }
            points *= std::min(peak_length(work_, d), most_points_ + 1);
            if (points > most_points_ || tiling.whole == (two_axes_ ? 1 : max_tile_rank - 1)) return {};
            add_axis(tiling, d, work_.dims[d].length);
            ++tiling.whole;
        }
        // Tiles grow along the batch that is fastest in the source, then the one that is fastest in the destination.
        std::ranges::stable_sort(batches, {}, [&](int d) { return stride(d, source); });
        if (batches.size() > 2)
            std::ranges::stable_sort(batches.begin() + 1, batches.end(), {},
                                     [&](int d) { return stride(d, destination); });
        batch_count_ = batches.size();
        batches.resize(2, -1);
        first_ = batches[0];
        second_ = batches[1];
        for (int d = 0; d < std::ssize(work_.dims); ++d)
            if (is_independent(work_, d) && d != first_ && d != second_) other_tiles_ *= static_cast<double>(length(d));
        widen(tiling, points);
        const auto too_small = [&](const Tiling& t) { return t.lines * static_cast<double>(points) < few_points; };
        if (!std::ranges::all_of(found_, too_small)) std::erase_if(found_, too_small);
        return std::move(found_);
    }

  private:
    Index length(int d) const { return d < 0 ? 1 : work_.dims[d].length; }

    // A batch that the work lacks is taken to lie where it usually would, so that it gets the usual kernel.
    Index stride(int d, End end) const {
        if (d >= 0) return stride_bytes(work_, work_.dims[d], end);
        Index span = 1;
        for (int other = 0; other < std::ssize(work_.dims); ++other)
            span = std::max(span, stride(other, end) * (end == source ? length(other) : stored_length(work_, other)));
        return span;
    }

    bool is_fastest(int d, End end) const {
        return std::ranges::none_of(work_.dims,
                                    [&](const Dim& other) { return stride_bytes(work_, other, end) < stride(d, end); });
    }

    // The same kernel should serve any batch size, so a lone outer batch is taken to be as long as a tile could want.
    bool is_open_ended(int d) const {
        return d == first_ && batch_count_ <= 1 && !is_fastest(d, source) && !is_fastest(d, destination);
    }

    // Powers of two, and the same shared evenly where that wastes less.
    std::vector<Index> widths(int d, Index most) const {
        std::vector<Index> all;
        const Index count = is_open_ended(d) ? nowhere : length(d);
        for (Index width = 1; width <= most && width / 2 < count; width *= 2) {
            if (width <= count) all.push_back(width);
            if (count == nowhere || count > 8 * width) continue;
            const Index even = divide_up(count, divide_up(count, width));
            if (std::ranges::find(all, even) == all.end()) all.push_back(even);
        }
        return all;
    }

    void add_axis(Tiling& tiling, int d, Index width) const {
        const int axis = tiling.rank++;
        tiling.dims[axis] = d;
        tiling.widths[axis] = static_cast<int>(width);
        for (const End end : {source, destination}) {
            tiling.strides[end][axis] = stride(d, end);
            TileNumbers& order = tiling.orders[end];
            order[axis] = axis;
            for (int i = axis; i > 0 && stride(d, end) < tiling.strides[end][order[i - 1]]; --i)
                std::swap(order[i], order[i - 1]);
        }
    }

    void add_batch(Tiling& tiling, int d, Index width, bool even_if_narrow) const {
        tiling.lines *= static_cast<double>(width);
        tiling.tiles *= is_open_ended(d) ? static_cast<double>(length(d)) / static_cast<double>(width)
                                         : static_cast<double>(divide_up(length(d), width));
        if (width > 1 || even_if_narrow) add_axis(tiling, d, width);
    }

    void widen(const Tiling& bare, Index points) {
        const int least_rank = two_axes_ ? 2 : 1, most_rank = two_axes_ ? 2 : max_tile_rank;
        const bool transposes = second_ >= 0 && is_fastest(second_, destination);
        for (const Index first_width : widths(first_, most_points_ / points)) {
            Tiling partial = bare;
            add_batch(partial, first_, first_width, bare.rank < least_rank);
            const bool grows = partial.rank < most_rank && (transposes || first_width == length(first_));
            for (const Index second_width : widths(second_, grows ? most_points_ / points / first_width : 1)) {
                Tiling tiling = partial;
                add_batch(tiling, second_, second_width, partial.rank < least_rank);
                tiling.tiles *= other_tiles_;
                if (tiling.tiles >= most_tiles) continue;
                found_.push_back(tiling);
                const auto long_runs = [&](End end) {
                    return run_bytes(work_, tiling, end, tiling.widths.data()) >= ample_run_bytes;
                };
                if (points * first_width * second_width < ample_points || !long_runs(source) || !long_runs(destination))
                    continue;
                if (second_width == 1) return;
                break;
            }
        }
    }

    const Work& work_;
    Index most_points_;
    bool two_axes_;
    std::size_t batch_count_ = 0;
    int first_ = -1, second_ = -1;
    double other_tiles_ = 1;
    std::vector<Tiling> found_;
};

}  // namespace

std::vector<Tiling> tilings(const Work& work, Index most_points, bool two_axes) {
    return Tiler(work, most_points, two_axes).all();
}

Index stride_bytes(const Work& work, const Dim& dim, End end) {
    const Port& port = port_at(work, end);
    return (dim.forms[offset_form(end)] + dim.forms[index_form(end)] * port.map_stride) * element_bytes(port);
}

double run_bytes(const Work& work, const Tiling& tiling, End end, const int* extents) {
    const Port& port = port_at(work, end);
    // Two reals an element apart fill the gaps in each other's runs, whether or not they move as one.
    const bool paired =
        has_adjacent_reals(port) || (port.format == Format::two_reals && port.mapped && port.map_stride == 1);
    Index span = Index{element_bytes(port)} * (paired ? 2 : 1), useful = span;
    // Gaps between all neighbours are there whatever the tile.
    Index finest = nowhere;
    for (const Dim& dim : work.dims) finest = std::min(finest, stride_bytes(work, dim, end));
    span = std::max(span, std::min<Index>(finest, 64));
    for (int i = 0; i < tiling.rank; ++i) {
        const int axis = tiling.orders[end][i];
        if (extents[axis] == 1) continue;
        if (tiling.strides[end][axis] > span + span / 8) break;
        span += tiling.strides[end][axis] * (extents[axis] - 1);
        useful *= extents[axis];
    }
    return static_cast<double>(useful);
}

Index peak_length(const Work& work, int dim) {
    Index length = work.dims[dim].length, peak = length;
    for (const Op& op : work.ops)
        if (op.dim == dim) peak = std::max(peak, length = length_after(op, length));
    return peak;
}

}  // namespace splitfft
