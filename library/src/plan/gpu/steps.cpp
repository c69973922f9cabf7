#include "plan/gpu/steps.h"

#include <algorithm>

#include "device/stages.h"

namespace splitfft {
namespace {

class StepMaker {
  public:
    StepMaker(const Work& work, const Tiling& tiling, const StepChoices& choices)
        : work_(work), tiling_(tiling), choices_(choices), lengths_(tiling.widths), held_(tiling.widths) {
        recipe_.arithmetic = work.arithmetic;
        recipe_.rank = tiling.rank;
        for (int a = 0; a < tiling.rank; ++a) {
            const bool ragged = a >= tiling.whole;
            recipe_.axes[a] = {ragged, tiling.widths[a],
                               ragged ? 0 : static_cast<int>(work.dims[tiling.dims[a]].first_kept)};
        }
    }

    std::optional<Steps> make() && {
        if (choices_.staged[source] || tiling_.whole == 0) add_move(0);
        for (std::size_t i = 0; i < work_.ops.size() && fits_; ++i) add(work_.ops[i], choices_.radices[i]);
        if (choices_.staged[destination]) add_move(0);
        if (!fits_ || result_.tables.size() > max_tables ||
            result_.stage_numbers.size() > std::size(KernelArguments<few_dims>{}.stage_numbers))
            return std::nullopt;
        // Steps that share registers share their threads' order.
        int s = recipe_.step_count - 1;
        while (recipe_.steps[s].in_registers) --s;
        for (; s > 0 && s < recipe_.step_count; ++s)
            std::ranges::copy(tiling_.orders[destination], recipe_.steps[s].order);
        return std::move(result_);
    }

  private:
    int axis_of(int dim) const {
        const auto* found = std::find(tiling_.dims.begin(), tiling_.dims.begin() + tiling_.whole, dim);
        return static_cast<int>(found - tiling_.dims.begin());
    }

    Step* previous() { return recipe_.step_count > 0 ? &recipe_.steps[recipe_.step_count - 1] : nullptr; }

    int table_slot(const Table& table) {
        const auto found = std::ranges::find(result_.tables, table);
        if (found != result_.tables.end()) return static_cast<int>(found - result_.tables.begin());
        result_.tables.push_back(table);
        return static_cast<int>(result_.tables.size()) - 1;
    }

    Step& add_step(StepKind kind, int axis, int length, int radix, int span) {
        const int first_stage = previous() != nullptr ? previous()->end_stage : 0;
        if (recipe_.step_count == max_steps) fits_ = false;
        Step& step = recipe_.steps[fits_ ? recipe_.step_count++ : 0];
        const bool pairs = kind != StepKind::butterfly;
        step = {};
        step.kind = kind;
        step.axis = axis;
        step.length = length;
        step.radix = radix;
        step.span = span;
        step.valid = kind == StepKind::split_real ? length + 1 : held_[axis];
        step.kept = pairs ? length + 1 : length;
        step.first_stage = first_stage;
        step.end_stage = recipe_.stage_count;
        std::ranges::copy(lengths_, step.extents);
        step.extents[axis] = pairs ? length / 2 + 1 : length / radix;
        std::ranges::copy(tiling_.orders[source], step.order);
        held_[axis] = lengths_[axis] = kind == StepKind::split_real ? length + 1 : length;
        return step;
    }

    void add_move(int axis) { add_step(StepKind::butterfly, axis, lengths_[axis], 1, lengths_[axis]); }

    // An any-length kernel applies stages and extends with zeros only where it moves values.
    void before_arithmetic(int axis) {
        if (choices_.any_length && (previous()->end_stage < recipe_.stage_count || held_[axis] < lengths_[axis]))
            add_move(axis);
    }

    void add_fft(int axis, int length, Radices radices) {
        before_arithmetic(axis);
        // The last step of a transform leaves its results where a first step of the same radix wants its inputs.
        const Step* last = previous();
        const bool continues = !choices_.any_length && last != nullptr && last->kind == StepKind::butterfly &&
                               last->axis == axis && last->length == length && last->kept == length &&
                               last->radix > 1 && (last->radix == radices.front() || last->radix == radices.back());
        if (continues && last->radix != radices.front()) std::ranges::reverse(radices);
        int span = 1;
        for (const int radix : radices) {
            Step& step = add_step(StepKind::butterfly, axis, length, radix, span);
            step.in_registers = continues && span == 1;
            if (span > 1) {
                step.table = table_slot({.kind = Table::Kind::stockham,
                                         .precision = work_.arithmetic,
                                         .length = Index{span} * radix,
                                         .count = span});
            }
            span *= radix;
        }
    }

    void add_stage(const Stage& stage, int axis) {
        if (recipe_.stage_count == max_stages) fits_ = false;
        if (!fits_) return;
        const bool has_table = stage.kind == StageKind::weigh || stage.kind == StageKind::twiddle;
        std::vector<Index>& numbers = result_.stage_numbers;
        recipe_.stages[recipe_.stage_count++] = {stage.kind, stage.index, std::min(axis, tiling_.rank - 1),
                                                 has_table ? table_slot(stage.table) : 0,
                                                 static_cast<int>(numbers.size())};
        if (stage.kind == StageKind::twiddle) numbers.push_back(two_level_shift(stage.length));
        if (stage.kind == StageKind::weigh && stage.index != StageIndex::coordinate) numbers.push_back(stage.length);
        if (stage.kind == StageKind::one_sided) numbers.insert(numbers.end(), {stage.length, stage.period});
    }

    void add(const Op& op, const Radices* radices) {
        const int axis = axis_of(op.dim), length = static_cast<int>(op.length);
        switch (op.kind) {
            case Op::Kind::fft:
                return add_fft(axis, length, *radices);
            case Op::Kind::pointwise:
                return add_stage(op.stage, axis);
            case Op::Kind::resize:
                // A dim is cut straight after a step along it, and extended straight before one.
                if (length < held_[axis]) previous()->kept = held_[axis] = length;
                lengths_[axis] = length;
                return;
            default:
                before_arithmetic(axis);
                add_step(op.kind == Op::Kind::split_real ? StepKind::split_real : StepKind::merge_real, axis, length, 2,
                         1)
                    .table =
                    table_slot({.precision = work_.arithmetic, .length = 2 * op.length, .count = length / 2 + 1});
        }
    }

    const Work& work_;
    const Tiling& tiling_;
    const StepChoices& choices_;
    TileNumbers lengths_, held_;  // of each axis: with the zeros that extend it, and without
    Steps result_;
    Recipe& recipe_ = result_.recipe;
    bool fits_ = true;
};

}  // namespace

std::optional<Steps> make_steps(const Work& work, const Tiling& tiling, const StepChoices& choices) {
    return StepMaker(work, tiling, choices).make();
}

TileNumbers result_extents(const Step& step) {
    TileNumbers extents{};
    std::ranges::copy(step.extents, extents.begin());
    extents[step.axis] = step.kind == StepKind::merge_real ? step.length : step.kept;
    return extents;
}

}  // namespace splitfft
