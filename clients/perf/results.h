// What a run of the benchmark found, and the reports made of it.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace splitfft::perf {

// The order of the reports' columns.
enum Contender { ours, copy, cufft, other_rocfft, vkfft, fftw, mkl, separate_steps, contender_count };
constexpr std::array<const char*, contender_count> contender_names{"splitfft", "copy", "cuFFT", "rocFFT",
                                                                   "VkFFT",    "FFTW", "MKL",   "separate steps"};

enum class Outcome { absent, unsupported, failed, wrong, timed };

// Plain data, as it passes between processes.
struct Measurement {
    Outcome outcome = Outcome::absent;
    double microseconds = 0, fastest = 0, slowest = 0;  // the median run, and the extremes
    double plan_ms = 0;
    double memory = 0;  // beyond the data, over its size
    double error = 0;   // in epsilons
    std::array<char, 200> reason{};
};

using Measurements = std::array<Measurement, contender_count>;

struct RowResult {
    std::string group, line;
    bool small = false;  // bound by the cost of a call, not by memory
    double points = 0;   // of one transform
    double batch = 0, bytes = 0;
    Measurements by{};

    bool timed(int contender) const { return by[contender].outcome == Outcome::timed; }
    double speed_over(int contender, int other) const { return by[other].microseconds / by[contender].microseconds; }
};

struct Results {
    std::string title;  // the device, and how it was used
    std::vector<RowResult> rows;

    // Those with a time in at least one of the small rows, or of the others.
    std::vector<int> contenders(bool small) const;
};

const char* name_of(Outcome outcome);
std::string csv_of(const Results& results);
std::string tables_of(const Results& results);  // Markdown
std::string plot_of(const Results& results);    // SVG

}  // namespace splitfft::perf
