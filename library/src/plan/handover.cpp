#include "plan/handover.h"

#include <algorithm>
#include <numeric>

#include "plan/numbers.h"

namespace splitfft {
namespace {

constexpr std::size_t temporary_alignment = 256;
// Columns whose stride is a multiple of this fall on few cache sets and memory channels.
constexpr Index aliasing_stride_bytes = 2048, stride_padding_bytes = 128;

void clear_side(Task& task, End end) {
    task.ports[end] = {};
    task.stages[end].clear();
    for (TaskAxis& axis : task.axes)
        for (const Form form : {offset_form(end), index_form(end), cofactor_form(end)}) axis.forms[form] = 0;
}

void make_batch(TaskAxis& axis, Index length) {
    axis.kind = AxisKind::batch;
    axis.length = length;
    axis.windows.fill({0, length});
}

// A part that only copies takes the type of its outer side.
bool meets_as_reals(const Handover& parts) {
    if (!transform_axes(parts.first).empty()) return holds_reals(parts.first, destination);
    if (!transform_axes(parts.second).empty()) return holds_reals(parts.second, source);
    return parts.first.ports[source].format == Format::real;
}

template <class Stride>
void meet(Handover& parts, Port port, const Stride& stride) {
    port.conjugate = port.is_edge = false;
    port.scale = 1;
    parts.first.ports[destination] = parts.second.ports[source] = port;
    parts.second.may_overwrite_source = true;
    for (int a = 0; a < std::ssize(parts.first.axes); ++a)
        parts.first.axes[a].forms[out_offset] = parts.second.axes[a].forms[in_offset] = stride(a);
}

// Whether the outer side of one part has the type and the room for what the parts hand over.
bool can_meet_in(const Handover& parts, const Task& part, End end) {
    const Port& port = part.ports[end];
    const bool right_type = meets_as_reals(parts) ? port.format == Format::real
                                                  : port.format == Format::interleaved || port.format == Format::planar;
    const End inner = end == source ? destination : source;
    return right_type && !port.mapped && port.precision == part.arithmetic &&
           std::ranges::all_of(
               part.axes, [&](const TaskAxis& axis) { return axis.windows[inner].count <= axis.windows[end].count; });
}

void offer_meeting_in(Handover parts, End end, Search& search) {
    const Task owner = end == source ? parts.first : parts.second;
    meet(parts, owner.ports[end], [&](int a) { return owner.axes[a].forms[offset_form(end)]; });
    search.offer_sequence({parts.first, parts.second});
}

}  // namespace

Handover begin_handover(const Task& task) {
    Handover parts{task, task};
    clear_side(parts.first, destination);
    clear_side(parts.second, source);
    return parts;
}

void give_to_first(Handover& parts, int axis) {
    make_batch(parts.second.axes[axis], parts.first.axes[axis].windows[destination].count);
}

void give_to_second(Handover& parts, int axis) {
    make_batch(parts.first.axes[axis], parts.second.axes[axis].windows[source].count);
}

void cut(Handover& parts, int axis, Index first_length) {
    const Index length = parts.first.axes[axis].length, second_length = length / first_length;
    TaskAxis n1 = whole_axis(first_length, AxisKind::complex), n2 = whole_axis(second_length, AxisKind::batch);
    TaskAxis k1 = whole_axis(first_length, AxisKind::batch), k2 = whole_axis(second_length, AxisKind::complex);
    for (int form = 0; form < form_count; ++form) {
        n2.forms[form] = parts.first.axes[axis].forms[form];
        n1.forms[form] = n2.forms[form] * second_length;
        k1.forms[form] = parts.second.axes[axis].forms[form];
        k2.forms[form] = k1.forms[form] * first_length;
    }
    n1.forms[out_index] = n2.forms[out_cofactor] = 1;
    parts.first.stages[destination] = {
        Stage{.kind = StageKind::twiddle,
              .index = StageIndex::output,
              .length = length,
              .table = {.kind = Table::Kind::two_level, .precision = parts.first.arithmetic, .length = length}}};
    parts.first.axes[axis] = n1;
    parts.first.axes.push_back(n2);
    parts.second.axes[axis] = k1;
    parts.second.axes.push_back(k2);
}

void meet_in_temporary(Handover& parts) {
    const Task& second = parts.second;
    Port port{.buffer = second.temporaries,
              .precision = second.arithmetic,
              .format = meets_as_reals(parts) ? Format::real : Format::interleaved};
    const Index element = element_bytes(port);
    port.offsets[0] = static_cast<Index>(second.temporaries_used) / element;

    std::vector<int> order(second.axes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int a) { return stride_of(second, second.axes[a], destination); });
    std::vector<Index> strides(order.size());
    Index size = 1;
    for (const int a : order) {
        const Index count = second.axes[a].windows[source].count;
        if (count > 1 && size * element % aliasing_stride_bytes == 0) size += stride_padding_bytes / element;
        strides[a] = size;
        size *= count;
    }
    parts.first.temporaries_used = parts.second.temporaries_used =
        second.temporaries_used + round_up(static_cast<std::size_t>(size * element), temporary_alignment);
    meet(parts, port, [&](int a) { return strides[a]; });
}

void offer_handover(const Handover& parts, Search& search) {
    const double bound = search.bound();
    if (can_meet_in(parts, parts.second, destination)) offer_meeting_in(parts, destination, search);
    if (search.bound() == bound && parts.first.may_overwrite_source && can_meet_in(parts, parts.first, source))
        offer_meeting_in(parts, source, search);
    if (search.bound() < bound) return;
    Handover apart = parts;
    meet_in_temporary(apart);
    search.offer_sequence({apart.first, apart.second});
}

}  // namespace splitfft
