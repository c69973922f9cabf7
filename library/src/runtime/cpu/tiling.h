// How a pass's dimensions become tiles: one runs along the slots, one across the lanes, and loops cover the rest.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "device/arguments.h"
#include "plan/cpu/tile_shape.h"

namespace splitfft::cpu {

// One tile of a pass.
struct Place {
    std::array<Index, max_dims> counters{};  // of the loops; the one across the lanes counts groups
    int lanes = 1;                           // that hold a line
};

// A form of the coordinates, in terms of tiles.
struct Linear {
    Index origin = 0, point = 0, lane = 0;
    std::vector<Index> loops;  // or none, if all would be 0

    // At the tile's first point and lane.
    Index at(const Place& place) const {
        Index sum = origin;
        for (std::size_t i = 0; i < loops.size(); ++i) sum += loops[i] * place.counters[i];
        return sum;
    }
    bool is_same_in_all_lines() const;
};

class Tiling {
  public:
    Tiling(const Work& work, TileShape shape, int width);

    const TileShape& shape() const { return shape_; }
    const Dim& line() const { return dims_[shape_.line]; }
    Index tiles() const;

    Linear form(Form form) const;
    Linear coordinate(int dim) const;

    // From one group to the next across the lanes.
    Index group_step(const Linear& form) const { return form.loops.empty() ? 0 : form.loops[lane_loop_]; }

    // Numbers the groups, with one number for all those in which both forms have the same values.
    Linear numbering(const Linear& a, const Linear& b) const;
    Index count(const Linear& numbering) const;
    // Visits one group for each number, in order.
    void for_each(const Linear& numbering, const std::function<void(const Place&)>& visit) const;
    bool starts_tile(const Place& place) const { return place.counters[lane_loop_] % shape_.groups == 0; }

    Place place(Index tile) const;
    void skip_groups(Place& place, int groups) const {
        place.counters[lane_loop_] += groups;
        count_lanes(place);
    }
    // The first tile follows the last.
    void advance(Place& place) const {
        for (std::size_t i = 0; i < counts_.size() && (place.counters[i] += step(i)) >= counts_[i]; ++i)
            place.counters[i] = 0;
        count_lanes(place);
    }

  private:
    Index step(std::size_t loop) const { return loop == lane_loop_ ? shape_.groups : 1; }
    void count_lanes(Place& place) const {
        place.lanes = int(std::min(Index{width_} * shape_.groups, lines_across_ - place.counters[lane_loop_] * width_));
    }
    template <class Coefficient>
    Linear linear(const Coefficient& coefficient) const;

    std::vector<Dim> dims_;
    TileShape shape_;
    int width_;
    std::vector<int> loop_dims_;
    std::vector<Index> counts_;  // for each loop, the fastest first
    std::size_t lane_loop_ = 0;
    Index lines_across_ = 1;
};

}  // namespace splitfft::cpu
