// The text of tuning files: see docs/tuning.md. Whatever is wrong with a text throws Error.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "plan/plan.h"

namespace splitfft {

inline constexpr std::size_t max_tuning_bytes = std::size_t{16} << 20;

// By target, then by kind of problem.
using Tuning = std::map<std::string, std::map<std::string, Preferences>>;

Tuning parse_tuning(std::string_view text);
std::string tuning_text(const Tuning& tuning);

// One entry of such a file, on one line.
Preferences parse_preferences(std::string_view text);
std::string preferences_text(const Preferences& preferences);

}  // namespace splitfft
