// Runs all the passes of a task on one piece of a batch axis after another, so that what they hand over stays in cache.
#include <algorithm>
#include <utility>

#include "plan/cpu/cost.h"
#include "plan/numbers.h"
#include "plan/search.h"

namespace splitfft::rules {
namespace {

// With its padding, and what is cropped: the temporaries may hold those too.
double larger_side(Task task) {
    for (TaskAxis& axis : task.axes)
        for (const End end : {source, destination}) axis.windows[end].count = whole_count(task, axis, end);
    return std::max(bytes_at(task, source), bytes_at(task, destination));
}

// Makes one sweep of the task's passes.
std::optional<Solution> solve_repeated(Task task, Index repeats, const Search& search) {
    // A GPU's costs for passes in a chunk include their share of the traffic to memory.
    const auto traffic = [&](std::size_t passes) {
        if (search.target().backend != Backend::cpu) return 0.0;
        return cpu_chunk_traffic(bytes_at(task, source) + bytes_at(task, destination), passes, search.target());
    };
    const std::size_t work_used = std::exchange(task.temporaries_used, 0);
    task.temporaries = Buffer::chunk;
    const std::optional<Solution> piece =
        search.solve(task, search.bound() / static_cast<double>(repeats) - traffic(2));
    if (!piece || piece->sweeps.size() < 2) return std::nullopt;
    Sweep sweep{.passes = {}, .repeats = repeats, .chunk_bytes = piece->temporaries_end};
    for (const Sweep& one : piece->sweeps) sweep.passes.push_back(one.passes.front());
    return Solution{{sweep}, (piece->cost + traffic(sweep.passes.size())) * static_cast<double>(repeats), work_used};
}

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
    return solve_repeated(std::move(task), repeats, search);
}

void offer_pieces(const Task& task, int a, Index width, Search& search) {
    const Index length = task.axes[a].length;
    std::optional<Solution> whole = solve_pieces(task, a, 0, width, length / width, search);
    if (!whole) return;
    if (const Index rest = length % width; rest > 0) {
        const std::optional<Solution> tail = solve_pieces(task, a, length - rest, rest, 1, search);
        if (!tail) return;
        whole->append(*tail);
    }
    search.offer(std::move(*whole));
}

// Pieces must not overwrite each other's input, and stages must not depend on which piece it is.
bool can_divide(const Task& task, const TaskAxis& axis) {
    const auto& forms = axis.forms;
    return axis.kind == AxisKind::batch &&
           (forms[in_index] | forms[in_cofactor] | forms[out_index] | forms[out_cofactor]) == 0 &&
           (!sides_share_memory(task) || forms[in_offset] * element_bytes(task.ports[source]) ==
                                             forms[out_offset] * element_bytes(task.ports[destination]));
}

// A divisor that is nearly as wide saves a second sweep for what is left over.
Index even_width(Index width, Index length) {
    for (Index narrower = std::min(width, length); narrower > 0 && 4 * narrower >= 3 * std::min(width, length);
         --narrower)
        if (length % narrower == 0) return narrower;
    return width;
}

void chunk_for_gpu(const Task& task, Search& search) {
    const auto axis =
        std::ranges::max_element(task.axes, {}, [&](const TaskAxis& a) { return stride_of(task, a, destination); });
    const auto width = static_cast<Index>(static_cast<double>(search.chunk_bytes()) / larger_side(task) *
                                          static_cast<double>(axis->length));
    if (can_divide(task, *axis) && width > 0 && width < axis->length)
        offer_pieces(task, static_cast<int>(axis - task.axes.begin()), even_width(width, axis->length), search);
}

// The CPU aims for pieces that stay in its first cache. It gains from far larger ones too, and from a single one, since
// it keeps their temporaries between executions.
void chunk_for_cpu(const Task& task, Search& search) {
    constexpr double ideal_bytes = 16 << 10, largest_bytes = 32 << 20;
    const auto axis = std::ranges::max_element(
        task.axes, {}, [&](const TaskAxis& a) { return can_divide(task, a) ? stride_of(task, a, destination) : -1; });
    if (!can_divide(task, *axis)) {
        if (larger_side(task) > largest_bytes) return;
        if (std::optional<Solution> whole = solve_repeated(task, 1, search)) search.offer(std::move(*whole));
        return;
    }
    const double entry_bytes = larger_side(task) / static_cast<double>(axis->length);
    const auto offer = [&](Index width, double limit) {
        if (static_cast<double>(width) * entry_bytes <= limit)
            offer_pieces(task, static_cast<int>(axis - task.axes.begin()), width, search);
    };
    const Index narrow = even_width(std::max<Index>(static_cast<Index>(ideal_bytes / entry_bytes), 1), axis->length);
    const Index filling_lanes = std::min(round_up<Index>(narrow, search.target().lanes), axis->length);
    if (stride_of(task, *axis, source) == 1 || stride_of(task, *axis, destination) == 1)
        return offer(filling_lanes, largest_bytes);
    offer(narrow, largest_bytes);
    if (filling_lanes > narrow) offer(filling_lanes, static_cast<double>(search.chunk_bytes()) / 8);
}

}  // namespace

void chunk(const Task& task, Search& search) {
    if (search.chunk_bytes() == 0 || task.temporaries == Buffer::chunk || transform_axes(task).empty()) return;
    (search.target().backend == Backend::cpu ? chunk_for_cpu : chunk_for_gpu)(task, search);
}

}  // namespace splitfft::rules
