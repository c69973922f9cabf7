// The logs that ROCFFT_LAYER turns on. They work before setup, after cleanup and during exit.
#pragma once

#include <string_view>

namespace splitfft {

// Each is its bit of ROCFFT_LAYER.
enum class Channel { trace = 1, bench = 2, profile = 4, plan = 8, rtc = 32, tuning = 64 };

// Cheap enough for any path: ask before composing a line.
bool is_logging(Channel channel) noexcept;

// Adds the newline. Does nothing if the channel is off. Lines from different threads do not mix.
void log_line(Channel channel, std::string_view line) noexcept;

// Reads the environment again, and empties the files that it names.
void restart_logs() noexcept;

}  // namespace splitfft
