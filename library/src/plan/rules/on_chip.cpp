// The whole task as one pass.
#include <algorithm>

#include "plan/numbers.h"
#include "plan/search.h"

namespace splitfft::rules {
namespace {

constexpr Index longest_line = Index{1} << 20;  // no target holds more
constexpr int cheap_prime = 13;                 // Bluestein's algorithm never beats butterflies up to here
constexpr int paddings_tried = 6;

// A pass may run in place if each line comes back to where it was read.
bool is_safe(const Task& task) {
    if (!sides_share_memory(task)) return true;
    return std::ranges::all_of(task.axes, [&](const TaskAxis& axis) {
        const Index in = stride_of(task, axis, source), out = stride_of(task, axis, destination);
        if (axis.kind == AxisKind::halved && in == 1 && out == 1) return true;
        const bool moved_by_map =
            axis.kind == AxisKind::batch && (axis.forms[in_offset] != in || axis.forms[out_offset] != out);
        return !moved_by_map && in * element_bytes(task.ports[source]) == out * element_bytes(task.ports[destination]);
    });
}

bool is_packed(const TaskAxis& axis) { return axis.kind == AxisKind::halved && axis.length % 2 == 0; }
Index complex_length(const TaskAxis& axis) { return is_packed(axis) ? axis.length / 2 : axis.length; }

Segment advanced(Segment segment, Index by) {
    return {segment.begin - by, segment.end - by, segment.origin + segment.step * by, segment.step, segment.negated};
}

// Reads or writes the reals of an even axis two at a time, as the parts of one complex value.
bool pack_reals(Task& task, End end, int a) {
    TaskAxis& axis = task.axes[a];
    Window& window = axis.windows[end];
    if ((window.begin % 2 != 0 || window.count % 2 != 0) && !window_to_maps(task, end, a)) return false;
    Port& port = task.ports[end];
    port.format = Format::two_reals;
    port.offsets[1] = port.offsets[0] + axis.forms[offset_form(end)];
    const Index index_step = axis.forms[index_form(end)];
    port.maps[1] = {advanced(port.maps[0].first, index_step), advanced(port.maps[0].second, index_step)};
    axis.forms[offset_form(end)] *= 2;
    axis.forms[index_form(end)] *= 2;
    window = {window.begin / 2, window.count / 2};
    return true;
}

class Lowering {
  public:
    // An axis is padded for Bluestein's algorithm where `paddings` has a length for it.
    Lowering(const Task& task, const std::vector<Index>& paddings) : task_(task), paddings_(paddings) {
        work_ = {.arithmetic = task.arithmetic,
                 .dims = {},
                 .in = task.ports[source],
                 .out = task.ports[destination],
                 .ops = {},
                 .filter_table = task.filter_table,
                 .filter_start = task.filter_start,
                 .filter_advance = task.filter_advance};
        for (const TaskAxis& axis : task.axes) {
            const Index first_kept = axis.windows[destination].begin;
            work_.dims.push_back({axis.windows[source].count, first_kept, axis.forms});
            for (Index& offset : work_.out.offsets) offset -= first_kept * axis.forms[out_offset];
        }
        if (work_.dims.empty()) work_.dims.emplace_back();
    }

    Work lower() && {
        std::vector<int> order = transform_axes(task_);
        for (const Stage& stage : task_.stages[source]) pointwise(0, stage);
        if (is_convolution(task_)) {
            for (const int a : order) transform(a, Operation::forward);
            // The inverse is a forward transform of the conjugate.
            const bool correlating = task_.operation == Operation::correlation;
            pointwise(0, {.kind = correlating ? StageKind::conjugate : StageKind::filter, .table = {}});
            pointwise(0, {.kind = correlating ? StageKind::filter : StageKind::conjugate, .table = {}});
            std::ranges::reverse(order);
        }
        for (const int a : order) {
            transform(a, task_.operation == Operation::forward ? Operation::forward : Operation::inverse);
            resize(a, task_.axes[a].windows[destination].begin + task_.axes[a].windows[destination].count);
        }
        for (const Stage& stage : task_.stages[destination]) pointwise(0, stage);
        return std::move(work_);
    }

  private:
    void add(Op::Kind kind, int dim, Index length) { work_.ops.push_back({kind, dim, length}); }
    void pointwise(int dim, const Stage& stage) { work_.ops.push_back({Op::Kind::pointwise, dim, 0, stage}); }
    void resize(int dim, Index length) {
        if (stored_length(work_, dim) != length) add(Op::Kind::resize, dim, length);
    }
    void weigh(int dim, Table::Kind kind, Index length, Index count) {
        pointwise(dim, {.kind = StageKind::weigh,
                        .length = count,
                        .table = {.kind = kind, .precision = task_.arithmetic, .length = length, .count = count}});
    }

    // With the chirp c[k] = w^(k k / 2), X[k] = c[k] * sum over j of (x[j] c[j]) conj(c[k - j]): a convolution.
    void complex_transform(int dim, Index length) {
        const Index padded = paddings_[dim];
        if (padded == 0) {
            resize(dim, length);
            add(Op::Kind::fft, dim, length);
            return;
        }
        weigh(dim, Table::Kind::chirp, length, length);
        resize(dim, padded);
        add(Op::Kind::fft, dim, padded);
        weigh(dim, Table::Kind::chirp_spectrum, length, padded);
        pointwise(dim, {});
        add(Op::Kind::fft, dim, padded);
        resize(dim, length);
        pointwise(dim, {});
        weigh(dim, Table::Kind::chirp, length, length);
    }

    void transform(int dim, Operation direction) {
        const TaskAxis& axis = task_.axes[dim];
        const Index length = complex_length(axis);
        const bool halved = axis.kind == AxisKind::halved;
        if (halved && direction == Operation::inverse) {
            if (is_packed(axis)) {
                resize(dim, length + 1);
                add(Op::Kind::merge_real, dim, length);
            } else {
                pointwise(dim, {.kind = StageKind::one_sided, .length = length, .table = {}});
            }
        }
        complex_transform(dim, length);
        if (halved && direction == Operation::forward) {
            if (is_packed(axis))
                add(Op::Kind::split_real, dim, length);
            else
                resize(dim, length / 2 + 1);
        }
    }

    const Task& task_;
    const std::vector<Index>& paddings_;
    Work work_;
};

}  // namespace

void on_chip(const Task& task, Search& search) {
    if (!is_safe(task)) return;
    Task packed = task;
    std::vector<Index> primes(task.axes.size(), 1);
    for (const int a : transform_axes(task)) {
        const TaskAxis& axis = task.axes[a];
        if (is_real_to_real(axis.kind) || axis.length > longest_line) return;
        for (const End end : {source, destination})
            if (is_packed(axis) && holds_reals(task, end) && !pack_reals(packed, end, a)) return;
        primes[a] = largest_prime_factor(complex_length(axis));
    }

    std::vector<Index> paddings(task.axes.size());
    const auto any_prime_above = [&](int limit) {
        return std::ranges::any_of(primes, [&](Index p) { return p > limit; });
    };
    if (!any_prime_above(search.largest_prime())) search.offer_pass(task, Lowering(packed, paddings).lower());
    if (search.has_solution() || !any_prime_above(cheap_prime)) return;

    const int direct_limit = any_prime_above(search.largest_prime()) ? search.largest_prime() : cheap_prime;
    std::vector<std::vector<Index>> choices(task.axes.size(), {0});
    for (std::size_t a = 0; a < primes.size(); ++a)
        if (primes[a] > direct_limit) choices[a] = bluestein_lengths(complex_length(task.axes[a]), paddings_tried);
    for (std::size_t attempt = 0; attempt < paddings_tried; ++attempt) {
        for (std::size_t a = 0; a < choices.size(); ++a) paddings[a] = choices[a][attempt % choices[a].size()];
        search.offer_pass(task, Lowering(packed, paddings).lower());
    }
}

}  // namespace splitfft::rules
