#include "runtime/cpu/tiling.h"

#include <algorithm>

#include "plan/numbers.h"

namespace splitfft::cpu {

bool Linear::is_same_in_all_lines() const {
    return lane == 0 && std::ranges::all_of(loops, [](Index step) { return step == 0; });
}

Tiling::Tiling(const Work& work, TileShape shape, int width) : dims_(work.dims), shape_(shape), width_(width) {
    // A dimension of length 1 stands in for any that the pass lacks.
    for (int* dim : {&shape_.line, &shape_.lanes}) {
        if (*dim != TileShape::none) continue;
        *dim = int(dims_.size());
        dims_.emplace_back();
    }
    for (int d = 0; d < std::ssize(dims_); ++d)
        if (d != shape_.line && (d == shape_.lanes || dims_[d].length > 1)) loop_dims_.push_back(d);
    std::ranges::stable_sort(loop_dims_, {}, [&](int d) {
        return std::min(stride_at(work.in, dims_[d], true), stride_at(work.out, dims_[d], false));
    });
    for (const int d : loop_dims_) {
        const Index count = dims_[d].length - dims_[d].first_kept;
        if (d == shape_.lanes) lane_loop_ = counts_.size(), lines_across_ = count;
        counts_.push_back(d == shape_.lanes ? divide_up<Index>(count, width) : count);
    }
}

Index Tiling::tiles() const {
    Index tiles = 1;
    for (std::size_t i = 0; i < counts_.size(); ++i) tiles *= divide_up(counts_[i], step(i));
    return tiles;
}

template <class Coefficient>
Linear Tiling::linear(const Coefficient& coefficient) const {
    Linear result{.point = coefficient(shape_.line), .lane = lines_across_ > 1 ? coefficient(shape_.lanes) : 0};
    for (std::size_t i = 0; i < loop_dims_.size(); ++i) {
        const int d = loop_dims_[i];
        result.origin += coefficient(d) * dims_[d].first_kept;
        result.loops.push_back(counts_[i] == 1 ? 0 : coefficient(d) * (d == shape_.lanes ? width_ : 1));
    }
    return result;
}

Linear Tiling::form(Form form) const {
    return linear([&](int d) { return dims_[d].forms[form]; });
}

Linear Tiling::coordinate(int dim) const {
    return linear([&](int d) { return Index{d == dim}; });
}

Linear Tiling::numbering(const Linear& a, const Linear& b) const {
    Linear result;
    Index count = 1;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
        const bool matters = (!a.loops.empty() && a.loops[i] != 0) || (!b.loops.empty() && b.loops[i] != 0);
        result.loops.push_back(matters ? count : 0);
        if (matters) count *= counts_[i];
    }
    return count == 1 ? Linear{} : result;
}

Index Tiling::count(const Linear& numbering) const {
    Index count = 1;
    for (std::size_t i = 0; i < numbering.loops.size(); ++i) count += numbering.loops[i] * (counts_[i] - 1);
    return count;
}

void Tiling::for_each(const Linear& numbering, const std::function<void(const Place&)>& visit) const {
    Place place;
    for (Index left = count(numbering); left > 0; --left) {
        count_lanes(place);
        visit(place);
        for (std::size_t i = 0; i < numbering.loops.size(); ++i) {
            if (numbering.loops[i] != 0 && ++place.counters[i] < counts_[i]) break;
            place.counters[i] = 0;
        }
    }
}

Place Tiling::place(Index tile) const {
    Place place;
    for (std::size_t i = 0; tile > 0; ++i) {
        const Index count = divide_up(counts_[i], step(i));
        place.counters[i] = tile % count * step(i);
        tile /= count;
    }
    count_lanes(place);
    return place;
}

}  // namespace splitfft::cpu
