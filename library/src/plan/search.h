// The search for the cheapest way to do a task. Rules make offers; whatever cannot beat the best so far is dropped
// before its passes are scheduled.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "plan/plan.h"
#include "plan/task.h"

namespace splitfft {

struct Solution {
    std::vector<Sweep> sweeps;  // their passes are not yet scheduled
    double cost = 0;
    std::size_t temporaries_end = 0;

    void append(const Solution& next);
};

class Search {
  public:
    Search(const Target& target, const Preferences& preferences, double bound = std::numeric_limits<double>::infinity())
        : target_(target), preferences_(preferences), bound_(bound) {}

    const Target& target() const { return target_; }
    const Preferences& preferences() const { return preferences_; }
    // The cost that an offer has to beat.
    double bound() const { return bound_; }
    bool has_solution() const { return best_.has_value(); }
    int largest_prime() const;
    // The size of the pieces that the chunk rule makes, or 0.
    Index chunk_bytes() const;
    // No solution of the task costs less.
    double least_cost(const Task& task) const;

    // The cheapest solution of a smaller task, if one costs less than `bound`.
    std::optional<Solution> solve(Task task, double bound) const;

    void offer(Solution solution);
    void offer_pass(const Task& task, Work work);
    void offer_sequence(const std::vector<Task>& tasks);

  private:
    const Target& target_;
    const Preferences& preferences_;
    double bound_;
    std::optional<Solution> best_;
};

// Each is one file in rules/. It declines a task, or offers passes and smaller tasks that do it.
namespace rules {
void on_chip(const Task& task, Search& search);
void real_to_real(const Task& task, Search& search);
void chunk(const Task& task, Search& search);
void separate_axes(const Task& task, Search& search);
void bluestein(const Task& task, Search& search);
void cut_axis(const Task& task, Search& search);
void long_real(const Task& task, Search& search);
void convolution(const Task& task, Search& search);
void staging(const Task& task, Search& search);
}  // namespace rules

}  // namespace splitfft
