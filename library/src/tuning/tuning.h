// Measured choices among the planner's plans. They change how fast a transform is, never what it computes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "plan/plan.h"

namespace splitfft {

// What an entry of a tuning file applies to: the problem less its batch count, scale, offsets and exact strides.
std::string problem_kind(const Problem& problem);

// As make_plan, but default preferences give way to the entry of ROCFFT_TUNING_PATH, or else of the target's shipped
// file. A file or an entry that cannot be used costs a warning.
Plan make_tuned_plan(const Problem& problem, const Target& target, const Preferences& preferences = {});

// `around`, then the points of a grid through it that give other plans.
std::vector<Preferences> tuning_candidates(const Problem& problem, const Target& target, const Preferences& around);

// Keeps the file's other entries, and refuses to replace a file of another kind.
void save_tuning(const std::filesystem::path& path, const Problem& problem, const Target& target,
                 const Preferences& preferences);

}  // namespace splitfft
