#include "runtime/cpu/program.h"

#include <algorithm>

#include "plan/numbers.h"
#include "runtime/cpu/line.h"

namespace splitfft::cpu {
namespace {

bool is_stage(const Op& op, StageKind kind) { return op.kind == Op::Kind::pointwise && op.stage.kind == kind; }

}  // namespace

Program::Program(const Work& work, const Target& target, const Kernels& kernels, Fetches fetches)
    : pass_(as_one_line(work).value()),
      kernels_(kernels),
      tiling_(work_, choose_tile_shape(pass_, target), kernels.lanes),
      tiles_(tiling_.tiles()) {
    lower();
    pack_rows();
    if (std::ranges::any_of(steps_, &Step::is_round))
        prefetchers_ = {Prefetcher(fetches[0], *load_, tiling_), Prefetcher(fetches[1], *store_, tiling_)};
    prefetch_blocks_ = prefetchers_[0].blocks() + prefetchers_[1].blocks();
    make_calls();
    if (prefetch_blocks_ == 0) find_short_rows(fetches[0] == Fetch::next_tile);
}

void Program::lower() {
    Line line(pass_, tiling_, kernels_);
    const Slot slot_bytes = 2 * kernels_.vector_bytes;
    const bool has_filter =
        std::ranges::any_of(work_.ops, [](const Op& op) { return is_stage(op, StageKind::filter); });
    // An odd number of slots keeps the groups out of each other's cache sets.
    group_bytes_ = line.end_slot() * (has_filter ? 2 : 1) | slot_bytes;
    const auto access = [&](Port port, bool loads, std::array<Form, 3> forms, std::vector<Slot> slots, int first) {
        port.conjugate ^= line.is_conjugated();
        slots.erase(slots.begin(), slots.begin() + first);
        return Access{kernels_,
                      port,
                      loads,
                      tiling_.form(forms[0]),
                      tiling_.form(forms[1]),
                      tiling_.form(forms[2]),
                      std::move(slots),
                      first,
                      group_bytes_};
    };

    std::span ops = work_.ops;
    Access in = access(work_.in, true, {in_offset, in_index, in_cofactor}, line.slots(), 0);
    // On a cut axis this stage changes only the two lines that the load visits anyway.
    if (work_.in.mirror_period != 0 && !ops.empty() && is_stage(ops.front(), StageKind::one_sided) &&
        ops.front().stage.period == work_.in.mirror_period) {
        in.one_sided_length = ops.front().stage.length;
        ops = ops.subspan(1);
    }
    load_.emplace(std::move(in), tiling_);

    for (const Op& op : ops) {
        line.apply(op);
        if (!is_stage(op, StageKind::filter)) continue;
        std::vector<Slot> slots = line.slots();
        for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = i * slot_bytes;
        const Port port{.precision = work_.arithmetic, .offsets = {work_.filter_start, work_.filter_start}};
        filter_.emplace(Filter{{access(port, true, {filter_offset, in_index, in_cofactor}, slots, 0), tiling_},
                               work_.filter_table ? Constants(*work_.filter_table) : Constants(),
                               line.end_slot()});
    }
    const int first_kept = int(tiling_.line().first_kept);
    store_.emplace(access(work_.out, false, {out_offset, out_index, out_cofactor}, line.slots(), first_kept), tiling_);
    steps_ = line.take_steps();
    for (Step& step : steps_) step.constants.share(), step.lane_factors.share();
    if (filter_) filter_->table.share();
}

void Program::pack_rows() {
    if (filter_ || std::ranges::any_of(steps_, &Step::depends_on_lane) || !load_->can_pack() || !store_->can_pack())
        return;
    const int groups = tiling_.shape().groups;
    int rows = 1;
    while (rows < groups && (groups % rows != 0 || !load_->fills_squares(rows) || !store_->fills_squares(rows))) ++rows;
    if (rows == 1) return;
    load_->pack(rows);
    store_->pack(rows);
    packed_lanes_ = groups * kernels_.lanes;
}

void Program::make_calls() {
    const auto can_move = [&](const Step& step) {
        return step.is_round && step.radix <= largest_unrolled_radix &&
               kernels_.butterflies[step.radix][0][1][1] != nullptr;
    };
    if (!steps_.empty() && !tiling_.shape().moves_long_runs && packed_lanes_ == 0) {
        if (can_move(steps_.front())) direct_load_ = load_->as_columns(steps_.front().slots);
        if (direct_load_ && direct_load_->factors != std::array{1.0, 1.0}) direct_load_.reset();
        if (can_move(steps_.back())) direct_store_ = store_->as_columns(steps_.back().slots);
    }
    Index round_slots = 0;
    for (const Step& step : steps_) round_slots += step.is_round ? std::ssize(step.slots) * tiling_.shape().groups : 0;

    for (const Step& step : steps_) {
        const bool loads = direct_load_ && &step == &steps_.front(), stores = direct_store_ && &step == &steps_.back();
        Operands operands{
            .slots = step.slots.data(),
            .count = int(step.slots.size()) / step.radix,
            .radix = step.radix,
            .group_bytes = group_bytes_,
            .group_constants = step.reads_filter ? group_bytes_ : tiling_.group_step(step.start),
            .lookahead_blocks = step.is_round ? int(divide_up(prefetch_blocks_ * step.radix, round_slots)) : 0,
            .lane_factors = step.lane_factors.data()};
        if (loads) operands.source_offsets = direct_load_->offsets.data();
        if (stores) {
            operands.destination_offsets = direct_store_->offsets.data();
            std::ranges::copy(direct_store_->factors, operands.destination_factors);
        }
        const Arithmetic direct =
            loads || stores ? kernels_.butterflies[step.radix][step.twiddled][loads][stores] : step.kernel;
        calls_.push_back({{step.kernel, direct}, operands, &step});
    }
}

void Program::find_short_rows(bool is_beyond_cache) {
    if (work_.ops.size() != 1 || steps_.size() != 1 || !steps_[0].is_round ||
        steps_[0].radix > largest_unrolled_radix || !load_->has_dense_rows() || !store_->has_dense_rows())
        return;
    const double scale = work_.out.scale;
    short_rows_ = {kernels_.short_rows[steps_[0].radix],
                   work_.in.conjugate ? -1.0 : 1.0,
                   {scale, work_.out.conjugate ? -scale : scale},
                   is_beyond_cache};
}

SPLITFFT_INLINE void Program::run_tile(const PassMemory& memory, const Place& place, std::byte* tile,
                                       Lookahead* lookaheads) const {
    const bool has_callback = memory.has_callback();
    const bool direct = !has_callback && (kernels_.has_masks || (place.lanes & (kernels_.lanes - 1)) == 0);
    const bool packed = !has_callback && place.lanes == packed_lanes_;
    const bool stores_directly = direct && direct_store_.has_value();
    Groups groups{.source = tile, .destination = tile, .lookaheads = lookaheads};
    if (stores_directly) groups.destination = store_->first_line(memory.out, place);
    if (direct && direct_load_)
        groups.source = load_->first_line(memory.in, place);
    else
        packed ? load_->run_packed(memory.in, place, tile) : load_->run(memory.in, place, tile);
    if (filter_) {
        auto* plane =
            static_cast<std::byte*>(const_cast<void*>(work_.filter_table ? filter_->table.data() : memory.filter));
        filter_->load.run({{plane, plane}, memory.repeat * work_.filter_advance}, place, tile + filter_->start);
    }

    // The groups of a large tile go through all the steps one after another, to stay in the first cache.
    const int together = tiling_.shape().moves_long_runs ? kernels_.lanes : place.lanes;
    for (Index group = 0, left = place.lanes; left > 0; ++group, left -= together) {
        groups.slots = tile + group * group_bytes_;
        groups.lanes = int(std::min<Index>(left, together));
        for (const auto& [kernels, operands, step] : calls_) {
            const std::byte* constants =
                step->reads_filter ? tile + filter_->start : step->constants.data() + step->start.at(place);
            kernels[direct](operands, groups, constants + group * operands.group_constants);
        }
    }
    if (!stores_directly) packed ? store_->run_packed(memory.out, place, tile) : store_->run(memory.out, place, tile);
}

void Program::run(const PassMemory& memory, Index first_tile, Index end_tile, std::byte* tile) const {
    Lookahead lookaheads[2];
    const bool takes_short_rows = short_rows_.kernel != nullptr && !memory.has_callback();
    // Both advance, since copying counters that were just written would wait for every store before them.
    const auto first = [&] { return first_tile == 0 ? first_place_ : tiling_.place(first_tile); };
    Place place = first(), next = first();
    for (Index number = first_tile; number < end_tile; ++number) {
        if (number > first_tile) tiling_.advance(place);
        if (prefetch_blocks_ > 0) {
            tiling_.advance(next);
            prefetchers_[0].aim(lookaheads[0], memory.in, place, next, number + 1 == tiles_);
            prefetchers_[1].aim(lookaheads[1], memory.out, place, next, number + 1 == tiles_);
        }
        const int groups = takes_short_rows ? place.lanes / kernels_.lanes : 0;
        if (groups > 0) {
            short_rows_.kernel(short_rows_, load_->first_value(memory.in, place),
                               store_->first_value(memory.out, place), groups);
            if (groups * kernels_.lanes == place.lanes) continue;
            // Only the last tile across the lanes has any left, and its counter starts again anyway.
            tiling_.skip_groups(place, groups);
        }
        run_tile(memory, place, tile, lookaheads);
    }
}

}  // namespace splitfft::cpu
