#include "runtime/cpu/line.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/cpu/factors.h"
#include "runtime/cpu/schedule.h"

namespace splitfft::cpu {
namespace {

// Gaps keep slots that are a power of two apart out of each other's cache sets.
int padded(int place) { return place + place / 32 + place / 1024; }

}  // namespace

Line::Line(const OneLine& pass, const Tiling& tiling, const Kernels& kernels)
    : pass_(pass),
      tiling_(tiling),
      kernels_(kernels),
      precision_(pass.work.arithmetic),
      length_(int(tiling.line().length)),
      conjugated_(pass.work.in.conjugate && !pass.work.ops.empty() && pass.work.ops.front().kind == Op::Kind::fft) {
    Index longest = length_;
    for (const Op& op : pass.work.ops) longest = std::max(longest, length_after(op, 1));
    std::vector<int> order(longest);
    std::iota(order.begin(), order.end(), 0);
    // In the order of the first butterflies, so that the short transforms lie close together.
    const auto first = std::ranges::find(pass.work.ops, Op::Kind::fft, &Op::kind);
    if (first != pass.work.ops.end() && first->length > 1)
        std::ranges::copy(schedule_transform(pass.axes_of(*first), false).rounds.front().places, order.begin());
    slots_.resize(longest);
    for (int i = 0; i < longest; ++i) slots_[order[i]] = padded(i) * 2 * kernels.vector_bytes;
    end_slot_ = padded(int(longest)) * 2 * kernels.vector_bytes;
}

void Line::apply(const Op& op) {
    const int length = int(length_after(op, length_));
    if (op.kind == Op::Kind::fft) {
        transform(op);
    } else if (op.kind == Op::Kind::resize) {
        if (length > length_)
            steps_.push_back({.kernel = kernels_.zero, .slots = {slots_.begin() + length_, slots_.begin() + length}});
    } else if (op.kind != Op::Kind::pointwise) {
        pair_up(op.kind == Op::Kind::split_real ? kernels_.split_real : kernels_.merge_real, int(op.length));
    } else if (op.stage.kind == StageKind::conjugate) {
        conjugated_ = !conjugated_;
    } else if (op.stage.kind == StageKind::filter) {
        steps_.push_back({.kernel = kernels_.multiply[1], .reads_filter = true, .slots = slots()});
    } else {
        steps_.push_back(factor_step(op, slots(), conjugated_, tiling_, precision_, kernels_));
    }
    length_ = length;
}

void Line::transform(const Op& op) {
    // The transform of the conjugates is the conjugate of the transform, read backwards.
    const Schedule schedule = schedule_transform(pass_.axes_of(op), conjugated_);
    const Constants roots(Table{.precision = precision_, .length = length_, .count = length_});
    for (const auto& [radix, places, exponents] : schedule.rounds) {
        const bool twiddled = !exponents.empty(), has_own_kernel = radix <= largest_unrolled_radix;
        const int own_roots = has_own_kernel ? 0 : radix;
        Step step{
            .kernel = has_own_kernel ? kernels_.butterflies[radix][twiddled][0][0] : kernels_.odd_butterflies[twiddled],
            .radix = radix,
            .is_round = true,
            .twiddled = twiddled,
            .constants = Constants(precision_, own_roots + std::ssize(exponents))};
        for (const int place : places) step.slots.push_back(slots_[place]);
        Index next = 0;
        for (int k = 0; k < own_roots; ++k) step.constants.set(next++, roots[Index{k} * length_ / radix]);
        for (const int exponent : exponents) step.constants.set(next++, roots[exponent]);
        steps_.push_back(std::move(step));
    }
    const std::vector<Slot> before = slots();
    for (int k = 0; k < length_; ++k) slots_[k] = before[schedule.results[k]];
}

void Line::pair_up(Arithmetic kernel, int half) {
    if (conjugated_) conjugate_in_tile();
    Step step{.kernel = kernel,
              .radix = 2,
              .constants = Constants(Table{.precision = precision_, .length = Index{2} * half, .count = half / 2 + 1})};
    for (int k = 0; k <= half / 2; ++k) step.slots.insert(step.slots.end(), {slots_[k], slots_[half - k]});
    steps_.push_back(std::move(step));
}

void Line::conjugate_in_tile() {
    Step step{.kernel = kernels_.scale_parts[0], .slots = slots(), .constants = Constants(precision_, length_)};
    for (int i = 0; i < length_; ++i) step.constants.set(i, {1, -1});
    steps_.push_back(std::move(step));
    conjugated_ = !conjugated_;
}

}  // namespace splitfft::cpu
