// The last resort, where a side's maps or stages are in the way of another rule's: they get a copying pass of their
// own.
#include "plan/handover.h"

namespace splitfft::rules {

void staging(const Task& task, Search& search) {
    const std::vector<int> order = transform_axes(task);
    if (search.has_solution() || order.size() != 1 || task.filter_table) return;
    for (const End end : {source, destination}) {
        if (is_plain(task, end)) continue;
        Handover parts = begin_handover(task);
        (end == source ? give_to_second : give_to_first)(parts, order[0]);
        Task& copy = end == source ? parts.first : parts.second;
        copy.operation = Operation::forward;
        copy.passes = 1;
        meet_in_temporary(parts);
        search.offer_sequence({parts.first, parts.second});
    }
}

}  // namespace splitfft::rules
