// Some axes first and the rest afterwards.
#include <algorithm>

#include "plan/handover.h"

namespace splitfft::rules {

void separate_axes(const Task& task, Search& search) {
    if (is_convolution(task)) return;
    constexpr int most_together = 4;
    const std::vector<int> order = transform_axes(task);
    for (int count = std::min<int>(most_together, static_cast<int>(order.size()) - 1); count > 0; --count) {
        Handover parts = begin_handover(task);
        for (int i = 0; i < std::ssize(order); ++i) (i < count ? give_to_first : give_to_second)(parts, order[i]);
        // Several passes over a group are among the other splits, unless the group can run in chunks.
        if (count > 1 && (search.chunk_bytes() == 0 || task.temporaries == Buffer::chunk)) parts.first.passes = 1;
        offer_handover(parts, search);
    }
}

}  // namespace splitfft::rules
