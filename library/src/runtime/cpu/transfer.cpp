#include "runtime/cpu/transfer.h"

#include <algorithm>
#include <limits>

#include "device/stages.h"
#include "plan/numbers.h"
#include "runtime/cpu/element.h"

namespace splitfft::cpu {
namespace {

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
        Move& move = moves[part] = {kernels_.clear, {.slots = &slots_[point], .count = count}, part};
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

Transfer::Transfer(const Port& port, bool loads, Forms forms, std::vector<Slot> slots, int first_point,
                   const Kernels& kernels)
    : port_(with_maps(port)),
      loads_(loads),
      forms_(std::move(forms)),
      slots_(std::move(slots)),
      first_point_(first_point),
      kernels_(kernels),
      element_bytes_(element_bytes(port)) {
    if (!port.mapped) forms_.index = {};
    for (const IndexMap& map : port_.maps)
        for (const Segment& segment : {map.first, map.second})
            if (segment.begin < segment.end) boundaries_.insert(boundaries_.end(), {segment.begin, segment.end});
    std::ranges::sort(boundaries_);
    if (forms_.index.is_same_in_all_lines() && port.mirror_period == 0)
        divide(forms_.index.origin, 1, [&](const Move& move) { moves_.push_back(move); }, [](int) {});
}

void Transfer::run_unprepared(const Memory& memory, const Place& place, std::byte* tile) const {
    const int points = int(slots_.size());
    const auto by_element = [&](int begin, int end) {
        for (int point = begin; point < end && loads_; ++point)
            std::fill_n(tile + slots_[point], 2 * kernels_.vector_bytes, std::byte{});
        move_elements(memory, place, tile, begin, end, 0, place.lanes);
    };
    if (memory.callback.function != nullptr) return by_element(0, points);

    const Index line = line_bytes(memory, place);
    divide(
        forms_.index.at(place), place.lanes, [&](const Move& move) { apply(move, memory, line, place, tile); },
        [&](int point) { by_element(point, point + 1); });
    // The runs take no notice of lines that are their own mirror images. Storing such a line twice does no harm.
    if (!loads_ || port_.mirror_period == 0) return;
    const Index cofactor = forms_.cofactor.at(place);
    for (int lane = 0; lane < place.lanes; ++lane)
        if (forms_.cofactor.point != 0 || is_own_mirror(cofactor + lane * forms_.cofactor.lane, port_.mirror_period))
            move_elements(memory, place, tile, 0, points, lane, lane + 1);
}

void Transfer::move_elements(const Memory& memory, const Place& place, std::byte* tile, int begin, int end,
                             int first_lane, int end_lane) const {
    const bool interleaved = port_.format == Format::interleaved, single = port_.precision != Precision::f64;
    const Index offsets = forms_.offset.at(place) + memory.advance, indices = forms_.index.at(place),
                cofactors = forms_.cofactor.at(place);
    for (int lane = first_lane; lane < end_lane; ++lane) {
        for (int i = begin; i < end; ++i) {
            const auto at = [&](const Linear& form) { return form.point * (first_point_ + i) + form.lane * lane; };
            const bool second_holds =
                port_.mirror_period == 0 || !is_own_mirror(cofactors + at(forms_.cofactor), port_.mirror_period);
            Complex<double> element{};
            for (const int part : {0, 1}) {
                const auto mapped = map_index(port_.maps[part], indices + at(forms_.index), second_holds);
                const Index offset =
                    port_.offsets[part] + offsets + at(forms_.offset) + port_.map_stride * mapped.position;
                const double factor = factor_of(port_, part, mapped.negated);
                double& value = interleaved && part == 1 ? element.im : element.re;
                std::byte* vector = tile + slots_[i] + Index{part} * kernels_.vector_bytes;
                auto* floats = reinterpret_cast<float*>(vector);
                auto* doubles = reinterpret_cast<double*>(vector);
                if (loads_) {
                    if (mapped.exists && (!interleaved || part == 0))
                        element = load_element(port_, memory.planes[part], offset, memory.callback);
                    value = mapped.exists ? value * factor : 0;
                    single ? void(floats[lane] = float(value)) : void(doubles[lane] = value);
                } else if (mapped.exists) {
                    value = (single ? floats[lane] : doubles[lane]) * factor;
                    if (!interleaved || part == 1)
                        store_element(port_, memory.planes[part], offset, element, memory.callback);
                }
            }
        }
    }
}

}  // namespace splitfft::cpu
