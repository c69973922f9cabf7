#include "runtime/cpu/transfer.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "device/stages.h"
#include "plan/numbers.h"
#include "runtime/cpu/element.h"

namespace splitfft::cpu {
namespace {

constexpr Index cache_line = 64;

// Gives every port a map and an offset for each part, so that the formats differ only in how far apart the parts lie.
Port with_maps(Port port) {
    constexpr Index far = std::numeric_limits<Index>::max() / 2;
    if (!port.mapped) port.maps.fill({.first = {.begin = -far, .end = far}, .second = {}});
    if (port.format == Format::real) port.maps[1] = {};
    if (port.format == Format::interleaved) {
        port.offsets[1] = port.offsets[0];
        port.maps[0] = port.maps[1];
        port.maps[0].first.negated = port.maps[0].second.negated = false;
    }
    return port;
}

const Segment* segment_of(const IndexMap& map, Index index) {
    for (const Segment* segment : {&map.second, &map.first})
        if (index >= segment->begin && index < segment->end) return segment;
    return nullptr;
}

double factor_of(const Port& port, int part, bool negated) {
    return negated != (part == 1 && port.conjugate) ? -port.scale : port.scale;
}

}  // namespace

// Divides a tile into runs of points whose lanes all lie in one segment, and single points whose lanes straddle two.
template <class Emit, class Straddle>
void Transfer::divide(Index index, int lanes, const Emit& emit, const Straddle& straddle) const {
    const Index step = forms_.index.point, spread = forms_.index.lane * (lanes - 1);
    for (int point = 0; point < std::ssize(slots_);) {
        const Index lowest = index + step * (first_point_ + point);
        const auto boundary = std::ranges::upper_bound(boundaries_, lowest);
        Index count = std::ssize(slots_) - point;
        if (boundary != boundaries_.end() && *boundary <= lowest + spread) {
            straddle(point++);
            continue;
        }
        if (boundary != boundaries_.end() && step > 0)
            count = std::min(count, divide_up(*boundary - lowest - spread, step));
        emit_moves(point, int(count), lowest, emit);
        point += int(count);
    }
}

template <class Emit>
void Transfer::emit_moves(int point, int count, Index index, const Emit& emit) const {
    const Index scalar = scalar_bytes(port_.precision), scalars = element_bytes_ / scalar;
    Move moves[2];
    bool exists[2];
    for (const int part : {0, 1}) {
        Move& move = moves[part] = {
            kernels_.clear, {.slots = &slots_[point], .count = count, .group_bytes = group_bytes_}, part};
        const Segment* segment = segment_of(port_.maps[part], index);
        exists[part] = segment != nullptr;
        if (segment == nullptr) continue;
        const Index step = port_.map_stride * segment->step;
        move.run.point_stride = (forms_.offset.point + step * forms_.index.point) * scalars;
        move.run.lane_stride = (forms_.offset.lane + step * forms_.index.lane) * scalars;
        move.run.factors[0] = factor_of(port_, part, segment->negated);
        const Index element = port_.offsets[part] + forms_.offset.point * (first_point_ + point) +
                              port_.map_stride * segment->origin + step * index;
        move.bytes = element * element_bytes_ + (scalars - 1) * part * scalar;
    }
    auto& [re, im] = moves;
    const bool side_by_side = exists[0] && exists[1] && port_.format != Format::planar &&
                              im.bytes == re.bytes + scalar && im.run.point_stride == re.run.point_stride &&
                              im.run.lane_stride == re.run.lane_stride;
    if (side_by_side) {
        Move both = re;
        both.run.factors[1] = im.run.factors[0];
        choose_mover(both, 2);
        if (both.mover != nullptr) return emit(both);
    }
    for (const int part : {0, 1}) {
        if (exists[part]) choose_mover(moves[part], 1);
        if (exists[part] || loads_) emit(moves[part]);
    }
}

void Transfer::choose_mover(Move& move, int parts) const {
    const Movers& movers = (loads_ ? kernels_.loads : kernels_.stores)[port_.precision == Precision::f16];
    Run& run = move.run;
    move.parts = parts;
    if (run.lane_stride == parts) {
        move.mover = movers.columns[parts - 1];
    } else if (run.lane_stride == -parts) {
        move.mover = movers.reversed[parts - 1];
    } else if (std::abs(run.point_stride) == parts) {
        move.mover = movers.rows[parts - 1];
        if (run.point_stride > 0) return;
        move.bytes += run.point_stride * (run.count - 1) * scalar_bytes(port_.precision);
        run.slots += run.count - 1;
        run.slot_step = -1;
    } else {
        move.mover = parts == 1 ? movers.strided : nullptr;
    }
}

Transfer::Transfer(const Port& port, bool loads, Forms forms, Points points, const Kernels& kernels)
    : port_(with_maps(port)),
      loads_(loads),
      forms_(std::move(forms)),
      base_(forms_.offset),
      slots_(std::move(points.slots)),
      first_point_(points.first),
      group_bytes_(points.group_bytes),
      kernels_(kernels),
      element_bytes_(element_bytes(port)) {
    if (!port.mapped) forms_.index = {};
    for (std::size_t i = 0; i < forms_.index.loops.size(); ++i)
        base_.loops[i] += port.map_stride * port_.maps[0].first.step * forms_.index.loops[i];
    for (const IndexMap& map : port_.maps)
        for (const Segment& segment : {map.first, map.second})
            if (segment.begin < segment.end) boundaries_.insert(boundaries_.end(), {segment.begin, segment.end});
    std::ranges::sort(boundaries_);
    if (forms_.index.is_same_in_all_lines() && port.mirror_period == 0)
        divide(forms_.index.origin, 1, [&](const Move& move) { moves_.push_back(move); }, [](int) {});
}

std::optional<Transfer::Columns> Transfer::as_columns(const std::vector<Slot>& slots) const {
    if (moves_.size() != 1 || moves_[0].mover != (loads_ ? kernels_.loads : kernels_.stores)[0].columns[1])
        return std::nullopt;
    const Move& move = moves_[0];
    if (move.run.count != std::ssize(slots)) return std::nullopt;
    const Slot slot_bytes = 2 * kernels_.vector_bytes;
    std::vector<int> points(group_bytes_ / slot_bytes, -1);
    for (int point = 0; point < move.run.count; ++point) points[move.run.slots[point] / slot_bytes] = point;
    Columns columns{{}, {move.run.factors[0], move.run.factors[1]}};
    for (const Slot slot : slots) {
        if (points[slot / slot_bytes] < 0) return std::nullopt;
        columns.offsets.push_back(move.bytes +
                                  points[slot / slot_bytes] * move.run.point_stride * scalar_bytes(port_.precision));
    }
    return columns;
}

std::vector<std::int32_t> Transfer::cache_lines(int lanes) const {
    const bool planar = port_.format == Format::planar;
    const Index scalar = scalar_bytes(port_.precision), step = planar ? cache_line : 2 * cache_line;
    std::vector<std::int32_t> lines;
    const auto add = [&](const Move& move) {
        const Run& run = move.run;
        // Lanes that run backwards belong to a segment that does not follow base().
        if (move.mover == kernels_.clear || (planar && move.part == 1) || run.lane_stride < 0) return;
        std::pair<Index, Index> inner{run.point_stride * run.slot_step * scalar, run.count},
            outer{run.lane_stride * scalar, lanes};
        if (std::abs(inner.first) > outer.first) std::swap(inner, outer);
        if (inner.first <= 0 || inner.first > cache_line) return;
        Index length = inner.first * inner.second;
        if (outer.first > 0 && outer.first <= length + cache_line)
            length += outer.first * (std::exchange(outer.second, 1) - 1);
        for (Index i = 0; i < outer.second; ++i)
            for (Index start = move.bytes + i * outer.first, line = start; line < start + length; line += step)
                if (line == std::int32_t(line)) lines.push_back(std::int32_t(line));
    };
    divide(forms_.index.origin, lanes, add, [](int) {});
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end(), [&](Index a, Index b) { return b - a < step; }), lines.end());
    return lines;
}

void Transfer::aim(Lookahead& lookahead, const Memory& memory, const Place& place) const {
    lookahead.bases[0] = base(memory, place);
    lookahead.bases[1] = port_.format == Format::planar ? base(memory, place, 1) : lookahead.bases[0] + cache_line;
}

void Transfer::run_unprepared(const Memory& memory, const Place& place, std::byte* tile) const {
    if (memory.callback.function != nullptr) return move_elements(memory, place, tile, 0, int(slots_.size()));
    const Index line = line_bytes(memory, place);
    divide(
        forms_.index.at(place), place.lanes, [&](const Move& move) { apply(move, memory, line, place, tile); },
        [&](int point) { move_elements(memory, place, tile, point, point + 1); });
    // The runs take no notice of lines that are their own mirror images. Storing such a line twice does no harm.
    if (loads_ && port_.mirror_period != 0) clear_mirrored(place, tile);
}

// Calls visit(float&) or visit(double&).
template <class Visit>
void Transfer::with_value(std::byte* tile, int point, int lane, int part, const Visit& visit) const {
    const int group = lane >> std::countr_zero(unsigned(kernels_.lanes)), within = lane & (kernels_.lanes - 1);
    std::byte* vector = tile + Index{group} * group_bytes_ + slots_[point] + Index{part} * kernels_.vector_bytes;
    port_.precision == Precision::f64 ? visit(reinterpret_cast<double*>(vector)[within])
                                      : visit(reinterpret_cast<float*>(vector)[within]);
}

void Transfer::clear_mirrored(const Place& place, std::byte* tile) const {
    const Index indices = forms_.index.at(place), cofactors = forms_.cofactor.at(place);
    for (int lane = 0; lane < place.lanes; ++lane) {
        if (!is_own_mirror(cofactors + lane * forms_.cofactor.lane, port_.mirror_period)) continue;
        for (int point = 0; point < std::ssize(slots_); ++point) {
            const Index index = indices + forms_.index.point * point + forms_.index.lane * lane;
            for (const int part : {0, 1})
                if (!map_index(port_.maps[part], index, false).exists)
                    with_value(tile, point, lane, part, [](auto& value) { value = 0; });
        }
    }
}

void Transfer::move_elements(const Memory& memory, const Place& place, std::byte* tile, int begin, int end) const {
    const bool interleaved = port_.format == Format::interleaved;
    const Index offsets = forms_.offset.at(place) + memory.advance, indices = forms_.index.at(place),
                cofactors = forms_.cofactor.at(place);
    for (int part = 0; part < 2 && loads_; ++part)
        kernels_.clear({.slots = &slots_[begin], .count = end - begin, .group_bytes = group_bytes_}, nullptr,
                       tile + Index{part} * kernels_.vector_bytes, place.lanes);
    for (int lane = 0; lane < place.lanes; ++lane) {
        for (int point = begin; point < end; ++point) {
            const auto at = [&](const Linear& form) { return form.point * (first_point_ + point) + form.lane * lane; };
            const bool second_holds =
                port_.mirror_period == 0 || !is_own_mirror(cofactors + at(forms_.cofactor), port_.mirror_period);
            Complex<double> element{};
            for (const int part : {0, 1}) {
                const auto mapped = map_index(port_.maps[part], indices + at(forms_.index), second_holds);
                if (!mapped.exists) continue;
                const Index offset =
                    port_.offsets[part] + offsets + at(forms_.offset) + port_.map_stride * mapped.position;
                const double factor = factor_of(port_, part, mapped.negated);
                double& scalar = interleaved && part == 1 ? element.im : element.re;
                if (loads_ && (!interleaved || part == 0))
                    element = load_element(port_, memory.planes[part], offset, memory.callback);
                with_value(tile, point, lane, part, [&]<class T>(T& value) {
                    loads_ ? void(value = T(scalar * factor)) : void(scalar = value * factor);
                });
                if (!loads_ && (!interleaved || part == 1))
                    store_element(port_, memory.planes[part], offset, element, memory.callback);
            }
        }
    }
}

}  // namespace splitfft::cpu
