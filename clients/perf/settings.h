// The benchmark's command line.
#pragma once

#include <filesystem>
#include <optional>

#include "common/suite.h"

namespace splitfft::perf {

struct Row : client::SuiteRow {
    bool small = false;
};

struct Settings {
    std::vector<Row> rows;
    std::filesystem::path output_folder, module_folder;
    std::string other_rocfft;
    std::optional<std::size_t> least_bytes;  // by default enough on a GPU, and the suite's own on the CPU
    std::size_t runs = 0, burst = 0;         // a small problem's run is a burst of calls
    int threads = 1;
    std::optional<std::size_t> seconds;  // by default 7 minutes on a GPU
    bool strict = false;                 // a peer's failure is ours too
};

// Nothing, once it has printed the help. Throws std::invalid_argument.
std::optional<Settings> read_settings(const std::vector<std::string>& arguments);

}  // namespace splitfft::perf
