// How the elements of an exchange travel. Every rank works out the same answer.
#pragma once

#include "distributed/stages.h"

namespace splitfft::distributed {

using Order = std::array<int, axis_count>;  // of the axes, fastest first

struct Route {
    Order order{};  // of the elements in a message, and in the buffers that we lay out ourselves
    // Each part is transformed in chunks, so that one chunk travels while the next is computed.
    int chunk_axis = 0;
    Index chunks = 1;
};

// One for each exchange. `message_bytes` is the size from which a message is worth cutting into chunks.
std::vector<Route> choose_routes(const Problem& problem, const std::vector<Stage>& stages, Index message_bytes);

// Whether results may be computed over the input bricks, and whether an exchange may deliver into the output bricks.
bool may_depart_from_input(const Problem& problem, const std::vector<Stage>& stages);
bool may_arrive_in_output(const Problem& problem, const std::vector<Stage>& stages);

// Whether a box with these strides has contiguous rows, and its axes in that order.
bool lies_in_order(const Box& box, const Point& strides, const Order& order);
Order order_of(const Brick& brick);
Point packed_strides(const Box& box, const Order& order);
bool has_no_gaps(const Brick& brick);

Index bytes_of(const Problem& problem, Format format);

}  // namespace splitfft::distributed
