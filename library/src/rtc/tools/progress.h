// Shows how far a long job is: one line that is redrawn on a terminal, else a new line every few seconds.
#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>

namespace splitfft {

class Progress {
  public:
    Progress(std::string title, std::size_t total);
    Progress(const Progress&) = delete;
    ~Progress();

    // Thread-safe.
    void advance();

  private:
    using Clock = std::chrono::steady_clock;

    std::string title_;
    std::size_t total_, done_ = 0;
    bool on_terminal_;
    Clock::time_point start_ = Clock::now(), last_line_ = start_;
    std::mutex mutex_;
};

}  // namespace splitfft
