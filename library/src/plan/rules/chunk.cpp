// Runs all the passes of a task on one piece of a batch axis after another, so that what they hand over stays in cache.
#include <algorithm>
#include <utility>

#include "plan/search.h"

namespace splitfft::rules {
namespace {

// `repeats` pieces of `width` entries each, from entry `first` on.
std::optional<Solution> solve_pieces(Task task, int a, Index first, Index width, Index repeats, const Search& search) {
    TaskAxis& axis = task.axes[a];
    axis.length = width;
    axis.windows.fill({0, width});
    for (const End end : {source, destination}) {
        const Index stride = axis.forms[offset_form(end)];
        for (Index& offset : task.ports[end].offsets) offset += first * stride;
        task.ports[end].advance = width * stride;
    }
    task.filter_start += first * axis.forms[filter_offset];
    task.filter_advance = width * axis.forms[filter_offset];
    const std::size_t work_used = std::exchange(task.temporaries_used, 0);
    task.temporaries = Buffer::chunk;

    const std::optional<Solution> piece = search.solve(task, search.bound() / static_cast<double>(repeats));
    if (!piece || piece->sweeps.size() < 2) return std::nullopt;
    Sweep sweep{.passes = {}, .repeats = repeats, .chunk_bytes = piece->temporaries_end};
    for (const Sweep& one : piece->sweeps) sweep.passes.push_back(one.passes.front());
    return Solution{{sweep}, piece->cost * static_cast<double>(repeats), work_used};
}

// Pieces must not overwrite each other's input, and stages must not depend on which piece it is.
bool can_divide(const Task& task, const TaskAxis& axis) {
    const auto& forms = axis.forms;
    return axis.kind == AxisKind::batch &&
           (forms[in_index] | forms[in_cofactor] | forms[out_index] | forms[out_cofactor]) == 0 &&
           (!sides_share_memory(task) || forms[in_offset] * element_bytes(task.ports[source]) ==
                                             forms[out_offset] * element_bytes(task.ports[destination]));
}

}  // namespace

void chunk(const Task& task, Search& search) {
    if (search.chunk_bytes() == 0 || task.temporaries == Buffer::chunk || task.axes.empty()) return;
    const auto outermost = std::ranges::max_element(
        task.axes, {}, [&](const TaskAxis& axis) { return stride_of(task, axis, destination); });
    const double entry_bytes =
        std::max(bytes_at(task, source), bytes_at(task, destination)) / static_cast<double>(outermost->length);
    const auto width = static_cast<Index>(static_cast<double>(search.chunk_bytes()) / entry_bytes);
    if (!can_divide(task, *outermost) || width == 0 || width >= outermost->length) return;

    const int a = static_cast<int>(outermost - task.axes.begin());
    const Index rest = outermost->length % width;
    std::optional<Solution> whole = solve_pieces(task, a, 0, width, outermost->length / width, search);
    if (!whole) return;
    if (rest > 0) {
        const std::optional<Solution> tail = solve_pieces(task, a, outermost->length - rest, rest, 1, search);
        if (!tail) return;
        whole->append(*tail);
    }
    search.offer(std::move(*whole));
}

}  // namespace splitfft::rules
