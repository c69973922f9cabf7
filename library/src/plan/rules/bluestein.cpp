// A long axis with a large prime factor, as a convolution of a length that can be cut. on_chip.cpp has the formula.
#include "plan/numbers.h"
#include "plan/search.h"

namespace splitfft::rules {

void bluestein(const Task& task, Search& search) {
    const std::vector<int> order = transform_axes(task);
    if (is_convolution(task) || order.size() != 1 || task.axes[order[0]].kind != AxisKind::complex) return;
    const int a = order[0];
    const Index length = task.axes[a].length;
    if (largest_prime_factor(length) <= search.largest_prime()) return;

    Task wrapped = task;
    if (!window_to_maps(wrapped, source, a) || !window_to_maps(wrapped, destination, a)) return;
    Stage chirp{.kind = StageKind::weigh,
                .index = StageIndex::input,
                .length = length,
                .table = {.kind = Table::Kind::chirp, .precision = task.arithmetic, .length = length, .count = length}};
    wrapped.stages[source].push_back(chirp);
    chirp.index = StageIndex::output;
    wrapped.stages[destination].insert(wrapped.stages[destination].begin(), {Stage{}, chirp});
    wrapped.operation = Operation::convolution;
    wrapped.filter_start = wrapped.filter_advance = 0;
    for (TaskAxis& axis : wrapped.axes) axis.forms[filter_offset] = 0;
    wrapped.axes[a].forms[filter_offset] = 1;

    for (const Index padded : bluestein_lengths(length, 3)) {
        wrapped.axes[a].length = padded;
        wrapped.axes[a].windows.fill({0, padded});
        wrapped.filter_table = {
            .kind = Table::Kind::chirp_spectrum, .precision = task.arithmetic, .length = length, .count = padded};
        search.offer_sequence({wrapped});
    }
}

}  // namespace splitfft::rules
