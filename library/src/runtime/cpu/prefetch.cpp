#include "runtime/cpu/prefetch.h"

#include <algorithm>
#include <utility>

#include "runtime/cpu/constants.h"

namespace splitfft::cpu {

namespace {

constexpr Index cache_line = sizeof(CacheLine);

// Every `step` bytes of what a move touches, unless its values are too far apart to be worth it.
void add_lines(std::vector<std::int32_t>& lines, const Move& move, int lanes, Index scalar, Index step) {
    struct Extent {
        Index stride, count;
    };
    Extent inner{move.run.point_stride * move.run.slot_step * scalar, move.run.count},
        outer{move.run.lane_stride * scalar, lanes};
    if (std::abs(inner.stride) > outer.stride) std::swap(inner, outer);
    // Lanes that run backwards belong to a segment that moves against the base.
    if (inner.stride <= 0 || inner.stride > cache_line) return;
    Index length = inner.stride * inner.count;
    if (outer.stride > 0 && outer.stride <= length + cache_line)
        length += outer.stride * (std::exchange(outer.count, 1) - 1);
    for (Index i = 0; i < outer.count; ++i)
        for (Index start = move.bytes + i * outer.stride, line = start; line < start + length; line += step)
            if (std::in_range<std::int32_t>(line)) lines.push_back(std::int32_t(line));
}

}  // namespace

Fetches choose_fetches(const Sweep& sweep, std::size_t pass, const Target& target) {
    const Work& work = sweep.passes[pass].work;
    const bool in_place = work.in.buffer == work.out.buffer && work.in.offsets == work.out.offsets;
    const double bytes = bytes_loaded(work) + (in_place ? 0 : bytes_stored(work));
    const auto cache = double(target.cache_bytes);
    if (bytes > 0.75 * cache) return {Fetch::next_tile, in_place ? Fetch::nothing : Fetch::next_tile};
    if (bytes * double(sweep.repeats) <= 0.75 * cache) return {};

    // Only the sweep's own input and output are new to the cache. If there is room for the next repeat's, the first and
    // the last pass share the waiting.
    const bool has_room = bytes <= cache / 2;
    const Fetch fetch = has_room ? Fetch::next_repeat : Fetch::next_tile;
    const Buffer input = sweep.passes.front().work.in.buffer, output = sweep.passes.back().work.out.buffer;
    const auto first_writer = std::ranges::find(sweep.passes, output, [](const Pass& p) { return p.work.out.buffer; });
    const bool fetches_output = has_room ? pass + 1 == sweep.passes.size() : &*first_writer == &sweep.passes[pass];
    return {pass == 0 ? fetch : Fetch::nothing, fetches_output && input != output ? fetch : Fetch::nothing};
}

Prefetcher::Prefetcher(Fetch fetch, const Transfer& transfer, const Tiling& tiling)
    : whole_repeat_(fetch == Fetch::next_repeat) {
    const Access& access = transfer.access();
    const Port& port = access.port;
    const Index index_stride = port.map_stride * port.maps[0].first.step;
    const bool has_rows = std::abs(access.offset.point + index_stride * access.index.point) <
                          std::abs(access.offset.lane + index_stride * access.index.lane);
    // The hardware follows rows by itself if they are long, or so short that they are read in order. Stores to rows do
    // not hold anything up.
    const Place first = tiling.place(0);
    const Index row_bytes = std::ssize(access.slots) * element_bytes(port);
    const bool rows_gain = access.loads && row_bytes > 4 * cache_line && first.lanes * row_bytes <= 96 << 10;
    if (fetch == Fetch::nothing || (has_rows && !whole_repeat_ && !rows_gain)) return;

    base_ = access.offset;
    for (std::size_t i = 0; i < access.index.loops.size(); ++i) base_.loops[i] += index_stride * access.index.loops[i];
    advance_ = port.advance;
    element_bytes_ = element_bytes(port);
    // The two bases are the planes, or else neighbouring lines. Of a run that is not aligned, the tile before has
    // brought the first line, and the last is the one to fetch.
    const bool planar = port.format == Format::planar;
    const Index step = planar ? cache_line : 2 * cache_line;
    starts_ = {cache_line - 1, step - 1};

    for (const Move& move : transfer.moves(first))
        if (!planar || move.part == 0) add_lines(lines_, move, first.lanes, scalar_bytes(port.precision), step);
    std::ranges::sort(lines_);
    lines_.erase(std::unique(lines_.begin(), lines_.end(), [&](Index a, Index b) { return b - a < step; }),
                 lines_.end());
    while (lines_.size() % Lookahead::block != 0) lines_.push_back(lines_.back());
}

}  // namespace splitfft::cpu
