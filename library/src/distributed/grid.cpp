#include "distributed/grid.h"

#include <algorithm>
#include <cmath>
#include <list>
#include <numeric>

#include "plan/numbers.h"

namespace splitfft::distributed {
namespace {

// Where the parts begin along each axis, in order.
using Cuts = std::array<std::vector<Index>, axis_count>;

Cuts cuts_of(const std::vector<Brick>& parts) {
    Cuts cuts;
    for (int axis = 0; axis < axis_count; ++axis) {
        std::set<Index> starts;
        for (const Brick& part : parts) starts.insert(part.box.lower[axis]);
        cuts[axis].assign(starts.begin(), starts.end());
    }
    return cuts;
}

// The ends of `count` shares. A neighbour's cuts avoid slivers of messages, and serve if they are nearly even.
std::vector<Index> choose_cuts(const Box& all, int axis, Index count, const std::vector<Cuts>& neighbours) {
    const Index even = share_of(all, axis, 0, count).extent(axis);
    for (const Cuts& neighbour : neighbours) {
        std::vector<Index> cuts = neighbour[axis];
        cuts.push_back(all.upper[axis]);
        const auto is_uneven = [&](Index lower, Index upper) { return upper - lower > even + even / 8; };
        if (std::ssize(cuts) == count + 1 && std::ranges::adjacent_find(cuts, is_uneven) == cuts.end()) return cuts;
    }
    std::vector<Index> cuts{0};
    for (Index which = 0; which < count; ++which) cuts.push_back(share_of(all, axis, which, count).upper[axis]);
    return cuts;
}

double cost_of(const Box& all, const Point& grid, const std::vector<Point>& neighbours) {
    double messages = 1;
    for (const Point& other : neighbours) {
        // Cutting a line evenly in m and in n leaves m + n - gcd(m, n) pieces.
        double pieces = 1;
        for (int a = 0; a < axis_count; ++a)
            pieces *= static_cast<double>(grid[a] + other[a] - std::gcd(grid[a], other[a])) / grid[a];
        messages += pieces;
    }
    // Twice the messages for each part are worth a few percent of balance.
    return static_cast<double>(largest_share(all, grid)) * (1 + std::log2(messages) / 16);
}

}  // namespace

Index largest_share(const Box& all, const Point& grid) {
    Index volume = 1;
    for (int axis = 0; axis < axis_count; ++axis) volume *= divide_up(all.extent(axis), grid[axis]);
    return volume;
}

Point choose_grid(const Box& all, Axes whole, Index places, const std::vector<Point>& neighbours) {
    const auto most = [&](int axis, Index left) { return whole[axis] ? 1 : std::min(all.extent(axis), left); };
    Point best{1, 1, 1, 1}, grid{};
    double least = cost_of(all, best, neighbours);
    // Among equals the first wins, which cuts the slowest axes.
    for (grid[3] = most(3, places); grid[3] > 0; --grid[3]) {
        for (grid[2] = most(2, places / grid[3]); grid[2] > 0; --grid[2]) {
            for (grid[1] = most(1, places / grid[3] / grid[2]); grid[1] > 0; --grid[1]) {
                grid[0] = most(0, places / grid[3] / grid[2] / grid[1]);
                if (const double cost = cost_of(all, grid, neighbours); cost < least) least = cost, best = grid;
            }
        }
    }
    return best;
}

std::vector<Brick> share_among(const Box& all, Axes whole, std::set<Place> places, const std::vector<Brick>& previous,
                               const std::vector<Brick>& next) {
    std::vector<Cuts> neighbours{cuts_of(previous)};
    if (!next.empty()) neighbours.push_back(cuts_of(next));
    std::vector<Point> grids;
    for (const Cuts& cuts : neighbours)
        grids.push_back({std::ssize(cuts[0]), std::ssize(cuts[1]), std::ssize(cuts[2]), std::ssize(cuts[3])});
    const Point grid = choose_grid(all, whole, std::ssize(places), grids);

    std::list<Box> cells{all};
    for (int axis = 0; axis < axis_count; ++axis) {
        const std::vector<Index> cuts = choose_cuts(all, axis, grid[axis], neighbours);
        std::list<Box> finer;
        for (Index which = 0; which < grid[axis]; ++which) {
            for (Box cell : cells) {
                cell.lower[axis] = cuts[which], cell.upper[axis] = cuts[which + 1];
                finer.push_back(cell);
            }
        }
        cells = std::move(finer);
    }

    std::vector<Brick> parts;
    const auto give = [&](std::list<Box>::iterator cell, Place place) {
        parts.push_back({.box = *cell, .place = place});
        cells.erase(cell);
        places.erase(place);
    };
    for (const Brick& before : previous) {
        if (!places.contains(before.place)) continue;
        const auto meets = [&](const Box& cell) { return intersection(cell, before.box).volume() > 0; };
        if (const auto cell = std::ranges::find_if(cells, meets); cell != cells.end()) give(cell, before.place);
    }
    while (!cells.empty()) give(cells.begin(), *places.begin());
    return parts;
}

}  // namespace splitfft::distributed
