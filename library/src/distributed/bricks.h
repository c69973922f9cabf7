// Boxes of a transform's index space, and who holds them.
#pragma once

#include <array>
#include <compare>
#include <string>
#include <vector>

#include "plan/problem.h"

namespace splitfft::distributed {

// The problem's axes (its dimensions, then the batch), and as many of length 1 as it takes.
inline constexpr int axis_count = 4;
using Point = std::array<Index, axis_count>;

struct Box {
    Point lower{}, upper{1, 1, 1, 1};

    Index extent(int axis) const { return upper[axis] - lower[axis]; }
    Index volume() const { return extent(0) * extent(1) * extent(2) * extent(3); }
};

// Its volume is 0 if they do not meet.
Box intersection(const Box& a, const Box& b);
// Share `which` of `count` that are as even as can be.
Box share_of(Box box, int axis, Index which, Index count);

struct Place {
    int rank = 0, device = 0;

    auto operator<=>(const Place&) const = default;
};

struct Brick {
    Box box;
    Place place;
    int index = 0;  // among its rank's bricks of that side
    Point strides{};
    Index offset = 0;
};

// A transform, and the bricks of all ranks. The problem's own strides and offsets are not used.
struct Fields {
    Problem problem;
    std::vector<Brick> in, out;
};

// The whole index space of real values or of complex ones, which differ along a halved axis.
Box domain(const Problem& problem, Format format);

// Such as "[0, 8) x [2, 4) x [0, 1)".
std::string describe(const Box& box, const Problem& problem);

// Throws Error unless each side's bricks tile its index space. They must lie within it.
void check_tiling(const Fields& fields);

}  // namespace splitfft::distributed
