#include "runtime/cpu/program.h"

#include "runtime/cpu/line.h"

namespace splitfft::cpu {

Program::Program(const Work& work, const Target& target, const Kernels& kernels)
    : tiling_(work, choose_tile_shape(work, target), kernels.lanes), tiles_(tiling_.tiles()) {
    const int dim = choose_tile_shape(work, target).line;
    Line line(work, dim, tiling_, kernels);
    tile_bytes_ = line.end_slot();
    load_.emplace(work.in, true,
                  Transfer::Forms{tiling_.form(in_offset), tiling_.form(in_index), tiling_.form(in_cofactor)},
                  line.slots(), 0, kernels);

    for (const Op& op : work.ops) {
        line.apply(op);
        if (op.kind != Op::Kind::pointwise || op.stage.kind != StageKind::filter) continue;
        const Port port{.precision = work.arithmetic,
                        .offsets = {work.filter_start, work.filter_start},
                        .conjugate = line.is_conjugated()};
        std::vector<Slot> slots = line.slots();
        for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = i * 2 * kernels.vector_bytes;
        tile_bytes_ += slots.size() * 2 * kernels.vector_bytes;
        filter_.emplace(Filter{nullptr, Transfer(port, true, {tiling_.form(filter_offset), {}, {}}, slots, 0, kernels),
                               work.filter_table ? Constants(*work.filter_table) : Constants(), work.filter_advance,
                               line.end_slot()});
    }
    steps_ = line.take_steps();
    for (Step& step : steps_) {
        step.count = int(step.slots.size()) / step.radix;
        if (step.kernel == kernels.multiply[1] && step.constants.data() == nullptr) filter_->step = &step;
    }

    Port out = work.out;
    out.conjugate ^= line.is_conjugated();
    const int first_kept = dim == TileShape::none ? 0 : int(work.dims[dim].first_kept);
    const std::vector<Slot> slots = line.slots();
    store_.emplace(out, false,
                   Transfer::Forms{tiling_.form(out_offset), tiling_.form(out_index), tiling_.form(out_cofactor)},
                   std::vector<Slot>(slots.begin() + first_kept, slots.end()), first_kept, kernels);
}

void Program::run(const PassMemory& memory, Index first_tile, Index end_tile, std::byte* tile) const {
    if (first_tile >= end_tile) return;
    Place place = tiling_.place(first_tile);
    for (Index left = end_tile - first_tile; left > 0; --left, tiling_.advance(place)) {
        load_->run(memory.in, place, tile);
        for (const Step& step : steps_) {
            const std::byte* constants = step.constants.data() + step.start.at(place);
            if (filter_ && filter_->step == &step) {
                const void* filter = filter_->table.data() != nullptr ? filter_->table.data() : memory.filter;
                auto* plane = static_cast<std::byte*>(const_cast<void*>(filter));
                filter_->load.run({{plane, plane}, memory.repeat * filter_->advance, {}}, place, tile + filter_->start);
                constants = tile + filter_->start;
            }
            step.kernel(tile, step.slots.data(), step.count, step.radix, constants);
        }
        store_->run(memory.out, place, tile);
    }
}

}  // namespace splitfft::cpu
