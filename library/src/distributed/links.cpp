#include "distributed/links.h"

#include <algorithm>

namespace splitfft::distributed {

std::vector<std::size_t> parts_on_rank(const Stage& stage, int rank) {
    std::vector<std::size_t> parts;
    for (std::size_t part = 0; part < stage.parts.size(); ++part)
        if (stage.parts[part].place.rank == rank) parts.push_back(part);
    return parts;
}

std::vector<Link> links_on_rank(const Problem& problem, const Stage& from, const Stage& to, int rank) {
    const std::vector<std::size_t> own_receivers = parts_on_rank(to, rank);
    const std::size_t receivers = to.parts.size();
    std::vector<Link> links;
    for (std::size_t sender = 0; sender < from.parts.size(); ++sender) {
        const Box sent = box_of(problem, from, from.parts[sender], from.after);
        const auto add = [&](std::size_t receiver) {
            const Box box = intersection(sent, box_of(problem, to, to.parts[receiver], to.before));
            if (box.volume() > 0) links.push_back({sender, receiver, box});
        };
        if (from.parts[sender].place.rank != rank)
            std::ranges::for_each(own_receivers, add);
        else
            for (std::size_t receiver = 0; receiver < receivers; ++receiver) add(receiver);
    }
    // Each sender begins with another receiver.
    std::ranges::sort(links, {}, [&](const Link& link) {
        return std::pair(link.from, (link.to + receivers - (link.from + 1) % receivers) % receivers);
    });
    return links;
}

std::vector<Box> message_sized(const Box& box, Index element_bytes, const Order& order) {
    if (box.volume() == 0) return {};
    if (box.volume() * element_bytes <= most_message_bytes) return {box};
    const int axis = *std::find_if(order.rbegin(), order.rend(), [&](int a) { return box.extent(a) > 1; });
    std::vector<Box> pieces = message_sized(share_of(box, axis, 0, 2), element_bytes, order);
    for (const Box& piece : message_sized(share_of(box, axis, 1, 2), element_bytes, order)) pieces.push_back(piece);
    return pieces;
}

}  // namespace splitfft::distributed
