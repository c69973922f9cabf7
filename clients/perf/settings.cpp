#include "settings.h"

#include <fmt/core.h>

#include "common/command_line.h"

namespace splitfft::perf {
namespace {

namespace fs = std::filesystem;
using client::Words;

constexpr client::Flag all_flags[] = {
    {"help,h", "", "Print this"},
    {"suite", "FILE...", "Transforms to time on much data (workloads.txt and extensions.txt)"},
    {"small", "FILE...", "Transforms to time as they stand, in bursts of calls (small.txt)"},
    {"out", "FOLDER", "Where results.csv, results.md and bandwidth.svg go (perf-results)"},
    {"rocfft", "PATH", "Another librocfft to time"},
    {"mib", "N", "Raise each batch until its input has so many MiB (GPU: 256, CPU: 0)"},
    {"runs", "N", "Timed runs of each library on each row (15)"},
    {"threads", "N", "On the CPU (1)"},
    {"seconds", "N", "Start no row after this time, and report the rest (GPU: 420)"},
    {"quick", "", "Try the benchmark itself on a few short transforms; fail if any library does"},
};

}  // namespace

std::optional<Settings> read_settings(const Words& arguments) {
    const std::vector<client::FlagGroup> groups{{"Times transforms beside every peer that is installed", all_flags}};
    const client::CommandLine flags(arguments, groups);
    if (flags.has("help")) {
        fmt::print("{}", client::help_for(groups));
        return std::nullopt;
    }
    const bool quick = flags.has("quick");
    const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
    Settings settings{.output_folder = flags.has("out") ? flags.text("out") : "perf-results",
                      .module_folder = programs / MODULE_FOLDER,
                      .runs = flags.number("runs", 1, 10000).value_or(quick ? 1 : 15),
                      .burst = quick ? 2U : 200U,
                      .threads = int(flags.number("threads", 1, 4096).value_or(1)),
                      .seconds = flags.number("seconds", 1, 1000000),
                      .strict = quick};
    // The loader would answer a bare name with our own library.
    if (flags.has("rocfft")) settings.other_rocfft = fs::current_path() / flags.text("rocfft");
    if (const auto mib = flags.number("mib", 0, 1 << 20); mib || quick)
        settings.least_bytes = mib ? *mib << 20 : 64 << 10;

    const auto add = [&](const char* flag, bool small, const Words& shipped) {
        Words files = flags.words(flag);
        if (!flags.has("suite") && !flags.has("small"))
            for (const std::string& name : shipped) files.push_back(programs / SUITE_FOLDER / name);
        for (const std::string& file : files)
            for (const client::SuiteRow& row : client::read_suite(file)) settings.rows.push_back({row, small});
    };
    add("small", true, {"small.txt"});
    if (quick && !flags.has("small") && !settings.rows.empty()) settings.rows.resize(1);
    add("suite", false, quick ? Words{"quick.txt"} : Words{"workloads.txt", "extensions.txt"});
    return settings;
}

}  // namespace splitfft::perf
