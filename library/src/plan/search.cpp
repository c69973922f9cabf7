#include "plan/search.h"

#include <algorithm>
#include <array>

#include "plan/cpu/cost.h"
#include "plan/gpu/schedule.h"

namespace splitfft {
namespace {

// Those likely to be cheap come first, so that they bound the rest. Staging is the last resort.
constexpr std::array several_pass_rules{rules::chunk,     rules::separate_axes, rules::bluestein, rules::cut_axis,
                                        rules::long_real, rules::convolution,   rules::staging};

// A work buffer is the caller's memory, so it has to earn its place.
constexpr double work_buffer_penalty = 1.25;

}  // namespace

void Solution::append(const Solution& next) {
    sweeps.insert(sweeps.end(), next.sweeps.begin(), next.sweeps.end());
    cost += next.cost;
    temporaries_end = std::max(temporaries_end, next.temporaries_end);
}

int Search::largest_prime() const {
    const bool any_length = preferences_.any_length && target_.backend != Backend::cpu;
    return any_length ? any_length_largest_prime : target_.largest_prime;
}

Index Search::chunk_bytes() const {
    return target_.backend == Backend::cpu ? target_.cache_bytes : preferences_.chunk_bytes;
}

double Search::least_cost(const Task& task) const {
    // Maps may leave out much of a side.
    const auto surely_moved = [&](End end) { return bytes_at(task, end) * (task.ports[end].mapped ? 0.25 : 1); };
    const double bytes = surely_moved(source) + surely_moved(destination);
    const bool in_cache = task.temporaries == Buffer::chunk;
    return target_.backend == Backend::cpu ? cpu_least_cost(bytes, in_cache) : gpu_least_cost(bytes, in_cache);
}

std::optional<Solution> Search::solve(Task task, double bound) const {
    if (least_cost(task) >= bound) return std::nullopt;
    merge_batch_axes(task);
    Search search(target_, preferences_, bound);
    rules::real_to_real(task, search);
    rules::on_chip(task, search);
    if (task.passes != 1)
        for (const auto rule : several_pass_rules) rule(task, search);
    return std::move(search.best_);
}

void Search::offer(Solution solution) {
    if (solution.cost >= bound_) return;
    bound_ = solution.cost;
    best_ = std::move(solution);
}

void Search::offer_pass(const Task& task, Work work) {
    const bool in_cache = task.temporaries == Buffer::chunk;
    const std::optional<double> cost = target_.backend == Backend::cpu
                                           ? cpu_cost(work, target_, in_cache)
                                           : gpu_cost(work, target_, preferences_, in_cache, bound_);
    if (!cost) return;
    const double penalty = work.out.buffer == Buffer::work ? work_buffer_penalty : 1;
    offer({.sweeps = {Sweep{.passes = {Pass{std::move(work), nullptr}}}},
           .cost = *cost * penalty,
           .temporaries_end = task.temporaries_used});
}

void Search::offer_sequence(const std::vector<Task>& tasks) {
    double least_to_come = 0;
    for (const Task& task : tasks) least_to_come += least_cost(task);
    Solution whole;
    for (const Task& task : tasks) {
        least_to_come -= least_cost(task);
        const std::optional<Solution> part = solve(task, bound_ - whole.cost - least_to_come);
        if (!part) return;
        whole.append(*part);
    }
    offer(std::move(whole));
}

}  // namespace splitfft
