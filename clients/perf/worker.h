// Measuring happens in a process of its own. A peer that crashes, hangs or ruins the GPU's context then costs one cell:
// another process takes up the row without it.
#pragma once

#include <chrono>
#include <span>

#include "results.h"
#include "settings.h"

namespace splitfft::perf {

struct RowProgress {
    Measurements by;
    double batch = 0, bytes = 0;
};

// In memory that the processes share.
struct Progress {
    std::chrono::steady_clock::time_point start;
    std::array<char, 400> title{};
    std::size_t row = 0;
    std::optional<Contender> busy;
    std::array<bool, contender_count> left_out{};  // it is not installed, or does not start
    bool in_row = false;
    std::array<char, 2000> last_words{};
};

// From progress.row on. A library that has failed on a row is left out of it.
void measure_rows(const Settings& settings, Progress& progress, std::span<RowProgress> rows);

template <std::size_t Size>
void set_text(std::array<char, Size>& text, std::string_view value) {
    text = {};
    value.copy(text.data(), Size - 1);
}

}  // namespace splitfft::perf
