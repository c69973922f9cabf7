// The tilings that we make ourselves: batches, slabs and pencils are all grids.
#pragma once

#include <set>

#include "distributed/stages.h"

namespace splitfft::distributed {

// Into how many shares to cut each axis but the `whole` ones, for at most so many places. It weighs the largest share
// against the messages to and from tilings with the neighbours' numbers of shares.
Point choose_grid(const Box& all, Axes whole, Index places, const std::vector<Point>& neighbours);
Index largest_share(const Box& all, const Point& grid);

// At most one part for each place, if possible where some of its data already is. `next` may be empty.
std::vector<Brick> share_among(const Box& all, Axes whole, std::set<Place> places, const std::vector<Brick>& previous,
                               const std::vector<Brick>& next);

}  // namespace splitfft::distributed
