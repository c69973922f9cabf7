#include "runtime/cpu/program.h"

#include <algorithm>

#include "plan/numbers.h"
#include "runtime/cpu/line.h"

namespace splitfft::cpu {
namespace {

bool is_filter(const Op& op) { return op.kind == Op::Kind::pointwise && op.stage.kind == StageKind::filter; }

}  // namespace

Program::Program(const Work& work, const Target& target, const Kernels& kernels, std::array<bool, 2> distant)
    : work_(work),
      kernels_(kernels),
      tiling_(work, choose_tile_shape(work, target), kernels.lanes),
      tiles_(tiling_.tiles()) {
    Line line(work, tiling_, kernels);
    const Slot slot_bytes = 2 * kernels.vector_bytes;
    // An odd number of slots keeps the groups out of each other's cache sets.
    group_bytes_ = line.end_slot() * (std::ranges::any_of(work.ops, is_filter) ? 2 : 1) | slot_bytes;
    const auto transfer = [&](Port port, bool loads, std::array<Form, 3> forms, std::vector<Slot> slots, int first) {
        port.conjugate ^= line.is_conjugated();
        slots.erase(slots.begin(), slots.begin() + first);
        return Transfer(port, loads, {tiling_.form(forms[0]), tiling_.form(forms[1]), tiling_.form(forms[2])},
                        {std::move(slots), first, group_bytes_}, kernels);
    };

    load_.emplace(transfer(work.in, true, {in_offset, in_index, in_cofactor}, line.slots(), 0));
    for (const Op& op : work.ops) {
        line.apply(op);
        if (!is_filter(op)) continue;
        std::vector<Slot> slots = line.slots();
        for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = i * slot_bytes;
        const Port port{.precision = work.arithmetic, .offsets = {work.filter_start, work.filter_start}};
        filter_.emplace(Filter{transfer(port, true, {filter_offset, in_index, in_cofactor}, slots, 0),
                               work.filter_table ? Constants(*work.filter_table) : Constants(), line.end_slot()});
    }
    const int dim = tiling_.shape().line, first_kept = dim == TileShape::none ? 0 : int(work.dims[dim].first_kept);
    store_.emplace(transfer(work.out, false, {out_offset, out_index, out_cofactor}, line.slots(), first_kept));
    steps_ = line.take_steps();
    make_calls();
    plan_lookaheads(distant);
}

void Program::make_calls() {
    const auto has_unrolled_butterflies = [&](const Step& step) {
        return step.radix <= largest_unrolled_radix &&
               step.kernel == kernels_.butterflies[step.radix][step.twiddled][0][0];
    };
    if (!steps_.empty() && !tiling_.shape().moves_long_runs) {
        if (has_unrolled_butterflies(steps_.front())) direct_load_ = load_->as_columns(steps_.front().slots);
        if (direct_load_ && direct_load_->factors != std::array{1.0, 1.0}) direct_load_.reset();
        if (has_unrolled_butterflies(steps_.back())) direct_store_ = store_->as_columns(steps_.back().slots);
    }
    for (const Step& step : steps_) {
        const bool loads = direct_load_ && &step == &steps_.front(), stores = direct_store_ && &step == &steps_.back();
        Operands operands{step.slots.data(), int(step.slots.size()) / step.radix, step.radix, step.lane_factors.data()};
        if (loads) operands.source_offsets = direct_load_->offsets.data();
        if (stores) {
            operands.destination_offsets = direct_store_->offsets.data();
            std::ranges::copy(direct_store_->factors, operands.destination_factors);
        }
        const Arithmetic direct =
            loads || stores ? kernels_.butterflies[step.radix][step.twiddled][loads][stores] : step.kernel;
        calls_.push_back({{step.kernel, direct},
                          operands,
                          &step,
                          step.start.loops.empty() ? 0 : step.start.loops[tiling_.lane_loop()]});
    }
}

void Program::plan_lookaheads(std::array<bool, 2> distant) {
    const int lanes = tiling_.place(0).lanes;
    Index slots = 0;
    for (const Step& step : steps_)
        if (step.radix > 1 && step.kernel != kernels_.split_real && step.kernel != kernels_.merge_real)
            slots += std::ssize(step.slots) * divide_up(lanes, kernels_.lanes);
    for (const int side : {0, 1}) {
        if (!distant[side] || slots == 0) continue;
        cache_lines_[side] = (side == 0 ? load_ : store_)->cache_lines(lanes);
        lookahead_rates_[side] = int(divide_up<Index>(256 * std::ssize(cache_lines_[side]), slots));
    }
}

void Program::aim(Lookahead* lookaheads, const PassMemory& memory, const Place& place, bool in_next_repeat) const {
    for (const int side : {0, 1}) {
        Lookahead& lookahead = lookaheads[side];
        Memory coming = side == 0 ? memory.in : memory.out;
        if (in_next_repeat) coming.advance += (side == 0 ? work_.in : work_.out).advance;
        (side == 0 ? load_ : store_)->aim(lookahead, coming, place);
        lookahead.next = cache_lines_[side].data();
        lookahead.end = lookahead.next + cache_lines_[side].size();
        lookahead.rate = lookahead_rates_[side];
    }
}

void Program::run(const PassMemory& memory, Index first_tile, Index end_tile, std::byte* tile) const {
    if (first_tile >= end_tile) return;
    const bool has_callback = memory.in.callback.function != nullptr || memory.out.callback.function != nullptr;
    const Index column_bytes = Index{2} * kernels_.vector_bytes;
    Lookahead lookaheads[2];
    Lookahead* const ahead = lookahead_rates_ != std::array{0, 0} ? lookaheads : nullptr;
    Place next = tiling_.place(first_tile);
    for (Index number = first_tile; number < end_tile; ++number) {
        const Place place = next;
        tiling_.advance(next);
        if (ahead != nullptr) aim(ahead, memory, next, number + 1 == tiles_);
        const bool direct = !has_callback && (kernels_.has_masks || place.lanes % kernels_.lanes == 0);

        Group group{.slots = tile, .lanes = place.lanes, .lookaheads = ahead};
        direct&& direct_load_ ? void(group.source = load_->base(memory.in, place)) : load_->run(memory.in, place, tile);
        if (direct && direct_store_) group.destination = store_->base(memory.out, place);
        if (filter_) {
            auto* plane =
                static_cast<std::byte*>(const_cast<void*>(work_.filter_table ? filter_->table.data() : memory.filter));
            filter_->load.run({{plane, plane}, memory.repeat * work_.filter_advance, {}}, place, tile + filter_->start);
        }
        for (Index g = 0; group.lanes > 0; ++g) {
            for (const Call& call : calls_) {
                const Step& step = *call.step;
                call.kernels[direct](call.operands, group,
                                     step.reads_filter
                                         ? group.slots + filter_->start
                                         : step.constants.data() + step.start.at(place) + g * call.group_step);
            }
            group.slots += group_bytes_;
            group.lanes -= kernels_.lanes;
            if (group.source != nullptr) group.source += column_bytes;
            if (group.destination != nullptr) group.destination += column_bytes;
        }
        if (group.destination == nullptr) store_->run(memory.out, place, tile);
    }
}

}  // namespace splitfft::cpu
