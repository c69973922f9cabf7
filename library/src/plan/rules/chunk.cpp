// Runs all the passes of a task on one piece of a batch axis after another, so that what they hand over stays in cache.
#include <algorithm>
#include <utility>

#include "plan/numbers.h"
#include "plan/search.h"

namespace splitfft::rules {
namespace {

// The CPU aims for pieces that stay in its first cache, and still gains from those that only fit the shared one.
constexpr double cpu_piece_bytes = 16 << 10, cpu_largest_piece_bytes = 32 << 20;

double larger_side(const Task& task) { return std::max(bytes_at(task, source), bytes_at(task, destination)); }

// Makes one sweep of the task's passes.
std::optional<Solution> solve_repeated(Task task, Index repeats, const Search& search) {
    const std::size_t work_used = std::exchange(task.temporaries_used, 0);
    double traffic = 0;
    if (search.target().backend == Backend::cpu) traffic = search.least_cost(task);
    task.temporaries = Buffer::chunk;
    if (search.target().backend == Backend::cpu) traffic -= search.least_cost(task);

    const std::optional<Solution> piece = search.solve(task, search.bound() / static_cast<double>(repeats) - traffic);
    if (!piece || piece->sweeps.size() < 2) return std::nullopt;
    if (2 * larger_side(task) > static_cast<double>(search.chunk_bytes()))
        traffic *= 0.25 + 0.75 * static_cast<double>(piece->sweeps.size());
    Sweep sweep{.passes = {}, .repeats = repeats, .chunk_bytes = piece->temporaries_end};
    for (const Sweep& one : piece->sweeps) sweep.passes.push_back(one.passes.front());
    return Solution{{sweep}, (piece->cost + traffic) * static_cast<double>(repeats), work_used};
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
    // A divisor that is nearly as wide saves a second sweep for what is left over.
    width = std::min(width, length);
    if (width % search.target().lanes != 0 || search.target().backend != Backend::cpu)
        for (Index narrower = width; 4 * narrower >= 3 * width && length % width != 0; --narrower)
            if (length % narrower == 0) width = narrower;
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

}  // namespace

void chunk(const Task& task, Search& search) {
    if (search.chunk_bytes() == 0 || task.temporaries == Buffer::chunk || transform_axes(task).empty()) return;
    const auto outermost = std::ranges::max_element(task.axes, {}, [&](const TaskAxis& axis) {
        return can_divide(task, axis) ? stride_of(task, axis, destination) : -1;
    });
    const int a = static_cast<int>(outermost - task.axes.begin());
    const bool divisible = can_divide(task, *outermost);
    const double entry_bytes = larger_side(task) / static_cast<double>(divisible ? outermost->length : 1);
    const auto entries_in = [&](double bytes) { return static_cast<Index>(bytes / entry_bytes); };

    if (search.target().backend != Backend::cpu) {
        const Index width = entries_in(static_cast<double>(search.chunk_bytes()));
        const bool is_outermost = std::ranges::all_of(task.axes, [&](const TaskAxis& axis) {
            return stride_of(task, axis, destination) <= stride_of(task, *outermost, destination);
        });
        if (divisible && is_outermost && width > 0 && width < outermost->length) offer_pieces(task, a, width, search);
        return;
    }
    if (entries_in(cpu_largest_piece_bytes) == 0) return;
    if (!divisible) {
        if (std::optional<Solution> whole = solve_repeated(task, 1, search)) search.offer(std::move(*whole));
        return;
    }
    const Index narrow = std::max<Index>(entries_in(cpu_piece_bytes), 1);
    const Index wide = round_up<Index>(narrow, search.target().lanes);
    const bool is_innermost = stride_of(task, *outermost, destination) == 1 || stride_of(task, *outermost, source) == 1;
    if (!is_innermost) offer_pieces(task, a, narrow, search);
    if (is_innermost ? wide <= entries_in(cpu_largest_piece_bytes)
                     : wide > narrow && narrow < outermost->length &&
                           wide <= entries_in(static_cast<double>(search.chunk_bytes()) / 4))
        offer_pieces(task, a, wide, search);
}

}  // namespace splitfft::rules
