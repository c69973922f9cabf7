// Which parts of one stage send to which parts of the next.
#pragma once

#include "distributed/route.h"

namespace splitfft::distributed {

struct Link {
    std::size_t from, to;  // among the parts of each stage
    Box box;
};

// MPI counts in int, so no message is longer.
inline constexpr Index most_message_bytes = Index{1} << 30;

std::vector<std::size_t> parts_on_rank(const Stage& stage, int rank);

// Those with an end on that rank, in one order at both ends, since that is how messages are matched.
std::vector<Link> links_on_rank(const Problem& problem, const Stage& from, const Stage& to, int rank);

// Halves a box along its slowest axis until the pieces fit a message. An empty one has none.
std::vector<Box> message_sized(const Box& box, Index element_bytes, const Order& order);

}  // namespace splitfft::distributed
