#include "runtime/cpu/factors.h"

#include <algorithm>
#include <utility>

#include "device/stages.h"
#include "plan/numbers.h"

namespace splitfft::cpu {
namespace {

struct Tabulator {
    std::vector<Slot> slots;
    const Tiling& tiling;
    Precision precision;
    const Kernels& kernels;

    template <class Factor>
    Step tabulate(const Arithmetic (&variants)[2], const Linear& index, const Linear& cofactor, Factor factor) const {
        const bool by_lane = index.lane != 0 || cofactor.lane != 0;
        const int lanes = by_lane ? kernels.lanes : 1;
        const Linear numbering = tiling.numbering(index, cofactor);
        Step step{.kernel = variants[by_lane],
                  .depends_on_lane = by_lane,
                  .slots = slots,
                  .constants = Constants(precision, tiling.count(numbering) * std::ssize(slots), lanes),
                  .start = numbering};
        for (Index& loop : step.start.loops) loop *= std::ssize(slots) * step.constants.entry_bytes();

        Index entry = 0;
        tiling.for_each(numbering, [&](const Place& place) {
            const Index first_index = index.at(place), first_cofactor = cofactor.at(place);
            for (Index point = 0; point < std::ssize(slots); ++point, ++entry) {
                const Index k = first_index + index.point * point, c = first_cofactor + cofactor.point * point;
                for (int lane = 0; lane < lanes; ++lane)
                    step.constants.set(entry, factor(k + index.lane * lane, c + cofactor.lane * lane), lane);
            }
        });
        return step;
    }
};

// A table with a factor for every value is as large as the data. Past what stays in cache, it is cheaper to make
// each from two: w^(k (c + lane)) is w^(k c), the same for all lanes, times w^(k lane), the same for all tiles.
Step twiddle_step(const Tabulator& tabulator, Index length, Linear index, Linear cofactor, double sign) {
    const Constants table(Table{.kind = Table::Kind::two_level, .precision = Precision::f64, .length = length});
    const int shift = two_level_shift(length);
    const auto root = [&](Index k, Index c) {
        const auto* entries = reinterpret_cast<const Complex<double>*>(table.data());
        return scaled(two_level_root(entries, shift, k * c < length ? k * c : k * c % length), 1, sign);
    };
    const auto tabulate = [&](const Linear& k, const Linear& c) {
        return tabulator.tabulate(tabulator.kernels.multiply, k, c, root);
    };
    if (index.lane != 0) std::swap(index, cofactor);
    if (cofactor.lane == 0 || !index.is_same_in_all_lines() || !has_two_twiddle_tables(length, tabulator.precision))
        return tabulate(index, cofactor);
    const Linear across{.lane = std::exchange(cofactor.lane, 0)};
    Step step = tabulate(index, cofactor);
    step.lane_factors = tabulate(index, across).constants;
    step.depends_on_lane = true;
    step.kernel = tabulator.kernels.multiply_by_product;
    return step;
}

}  // namespace

Step factor_step(const Op& op, const std::vector<Slot>& slots, bool conjugated, const Tiling& tiling,
                 Precision precision, const Kernels& kernels) {
    const Stage& stage = op.stage;
    const bool on_coordinate = stage.index == StageIndex::coordinate, on_input = stage.index == StageIndex::input;
    const Linear zero;
    const Linear index = on_coordinate ? tiling.coordinate(op.dim) : tiling.form(on_input ? in_index : out_index);
    const Linear cofactor = on_coordinate ? zero : tiling.form(on_input ? in_cofactor : out_cofactor);
    const double sign = conjugated ? -1 : 1;
    Tabulator tabulator{slots, tiling, precision, kernels};

    if (stage.kind == StageKind::twiddle) return twiddle_step(tabulator, stage.length, index, cofactor, sign);
    if (stage.kind == StageKind::one_sided) {
        return tabulator.tabulate(kernels.scale_parts, index, cofactor, [&](Index k, Index c) {
            const Complex<double> ones{1, 1};
            return is_own_mirror(c, stage.period) ? one_sided(ones, k, stage.length) : ones;
        });
    }
    // Points past the table's end are zero or dropped in every line.
    if (index.point > 0)
        tabulator.slots.resize(std::min(std::ssize(slots), std::ptrdiff_t(divide_up(stage.length, index.point))));
    const Constants table(stage.table);
    return tabulator.tabulate(kernels.multiply, index, zero, [&](Index k, Index) {
        return k < stage.length ? scaled(table[k], 1, sign) : Complex<double>{};
    });
}

}  // namespace splitfft::cpu
