// A problem as the rules see it: with its buffers chosen, and with the stages that earlier rules have asked for.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "plan/work.h"

namespace splitfft {

constexpr Form offset_form(End end) { return end == source ? in_offset : out_offset; }
constexpr Form index_form(End end) { return end == source ? in_index : out_index; }
constexpr Form cofactor_form(End end) { return end == source ? in_cofactor : out_cofactor; }

// The values of an axis that are in memory, the first of them at element 0. A source's window begins at 0.
struct Window {
    Index begin = 0, count = 0;

    bool operator==(const Window&) const = default;
};

struct TaskAxis {
    Index length = 1;
    AxisKind kind = AxisKind::batch;
    std::array<Window, 2> windows{};
    std::array<Index, form_count> forms{};
};

// Every transform has the forward sign. So `inverse` only says that the halved axis goes from Hermitian to real, and a
// convolution leaves its result conjugated.
struct Task {
    std::vector<TaskAxis> axes;
    Operation operation = Operation::forward;
    Precision arithmetic = Precision::f32;
    std::array<Port, 2> ports;
    std::array<std::vector<Stage>, 2> stages;  // after loading, and before storing
    std::optional<Table> filter_table;
    Index filter_start = 0, filter_advance = 0;

    bool may_overwrite_source = false;
    int passes = 0;  // keeps the search narrow: 1 for on chip, n for an axis cut n ways, 0 for anything
    Buffer temporaries = Buffer::work;
    std::size_t temporaries_used = 0;  // bytes that outer tasks hold
};

bool is_convolution(const Task& task);
// Whether that side's values are real before its port's format has had its say.
bool holds_reals(const Task& task, End end);
// The values that an axis has on one side, before its window.
Index whole_count(const Task& task, const TaskAxis& axis, End end);
// A whole axis, with no forms yet.
TaskAxis whole_axis(Index length, AxisKind kind);
// In the order of their work: the fastest in memory first, but a halved axis next to its real side.
std::vector<int> transform_axes(const Task& task);
// In elements, whether through the offset or through the maps.
Index stride_of(const Task& task, const TaskAxis& axis, End end);
// No maps and no stages.
bool is_plain(const Task& task, End end);
bool sides_share_memory(const Task& task);
double bytes_at(const Task& task, End end);

// Drops batch axes of length 1, and joins those that continue each other.
void merge_batch_axes(Task& task);

// Makes the side's index form count along `axis`. Fails if it already counts something else.
[[nodiscard]] bool index_along(Task& task, End end, int axis);
// Sends `axis` through these maps, less what lies outside its window, which becomes whole. The side has no maps yet.
void map_axis(Task& task, End end, int axis, const std::array<IndexMap, 2>& maps);
// Turns the window into maps, which unlike a window survive cutting the axis. Fails like index_along().
[[nodiscard]] bool window_to_maps(Task& task, End end, int axis);
bool has_window(const Task& task, End end, int axis);

}  // namespace splitfft
