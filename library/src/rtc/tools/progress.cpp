#include "rtc/tools/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace splitfft {

Progress::Progress(std::string title, std::size_t total)
    : title_(std::move(title)), total_(total), on_terminal_(isatty(STDOUT_FILENO) != 0) {}

Progress::~Progress() {
    if (on_terminal_ && done_ > 0) std::fputs("\n", stdout);
}

void Progress::advance() {
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    ++done_;
    if (!on_terminal_ && done_ < total_ && now - last_line_ < std::chrono::seconds(5)) return;
    last_line_ = now;
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const std::string line =
        fmt::format("{}: compiled {} of {} in {:.0f} s, {:.0f} s left", title_, done_, total_, elapsed,
                    elapsed * static_cast<double>(total_ - done_) / static_cast<double>(done_));
    fmt::print("{}", on_terminal_ ? "\r" + line + "\033[K" : line + "\n");
    std::fflush(stdout);
}

}  // namespace splitfft
