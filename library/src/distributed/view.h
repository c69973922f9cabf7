// Where a box's elements lie, and how they move to another such place.
#pragma once

#include "distributed/schedule.h"

namespace splitfft::distributed {

struct View {
    Box box;
    Address start;
    Point strides{};  // in elements
    Index element_bytes = 0;

    View within(const Box& inner) const;
};

Point packed_strides(const Box& box, const Order& order);
bool has_no_gaps(const Brick& brick);

// Gives the step the longest runs and the fewest loops that move the box in that order.
void set_pattern(Step& step, const View& from, const View& to, const Order& order);

// Halves a box along its slowest axis until the pieces fit a message. An empty one has none.
std::vector<Box> message_sized(const Box& box, Index element_bytes, const Order& order);

}  // namespace splitfft::distributed
