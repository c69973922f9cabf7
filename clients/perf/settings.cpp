#include "settings.h"

#include <fmt/core.h>

#include <iostream>

#include "common/flags.h"
#include "common/words.h"

namespace splitfft::perf {
namespace {

namespace po = boost::program_options;
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

po::options_description all_flags() {
    const auto one = [](const char* name) { return po::value<std::string>()->value_name(name); };
    const auto files = [] { return po::value<Words>()->multitoken()->composing()->value_name("FILE..."); };
    po::options_description flags("Times transforms beside every peer that is installed");
    flags.add_options()                                                                              //
        ("help,h", "Print this")                                                                     //
        ("suite", files(), "Transforms to time on much data (workloads.txt and extensions.txt)")     //
        ("small", files(), "Transforms to time as they stand, in bursts of calls (small.txt)")       //
        ("out", one("FOLDER"), "Where results.csv, results.md and bandwidth.svg go (perf-results)")  //
        ("rocfft", one("PATH"), "Another librocfft to time")                                         //
        ("mib", one("N"), "Raise each batch until its input has so many MiB (GPU: 256, CPU: 0)")     //
        ("runs", one("N"), "Timed runs of each library on each row (15)")                            //
        ("threads", one("N"), "On the CPU (1)")                                                      //
        ("seconds", one("N"), "Start no row after this time, and report the rest (GPU: 420)")        //
        ("quick", "Try the benchmark itself on a few short transforms; fail if any library does");
    return flags;
}

}  // namespace

std::optional<Settings> read_settings(const Words& arguments) {
    const po::variables_map flags = client::parse_flags(arguments, all_flags());
    if (flags.contains("help")) {
        std::cout << all_flags();
        return std::nullopt;
    }
    const auto text = [&](const char* name, const char* usual) {
        return flags.contains(name) ? flags[name].as<std::string>() : usual;
    };
    const auto number = [&](const char* name, std::size_t least, std::size_t most) -> std::optional<std::size_t> {
        if (!flags.contains(name)) return std::nullopt;
        const std::size_t value = client::parse_size(text(name, ""));
        if (value >= least && value <= most) return value;
        throw std::invalid_argument(fmt::format("--{} is {}, but goes from {} to {}", name, value, least, most));
    };
    const bool quick = flags.contains("quick");
    const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
    Settings settings{.output_folder = text("out", "perf-results"),
                      .module_folder = programs / MODULE_FOLDER,
                      .other_rocfft = text("rocfft", ""),
                      .runs = number("runs", 1, 10000).value_or(quick ? 1 : 15),
                      .burst = quick ? 2U : 200U,
                      .threads = int(number("threads", 1, 4096).value_or(1)),
                      .seconds = number("seconds", 1, 1000000),
                      .strict = quick};
    if (const auto mib = number("mib", 0, 1 << 20); mib || quick) settings.least_bytes = mib ? *mib << 20 : 64 << 10;

    const auto add = [&](const char* flag, bool small, const Words& shipped) {
        Words files = flags.contains(flag) ? flags[flag].as<Words>() : Words{};
        if (!flags.contains("suite") && !flags.contains("small"))
            for (const std::string& name : shipped) files.push_back(programs / SUITE_FOLDER / name);
        for (const std::string& file : files)
            for (const client::SuiteRow& row : client::read_suite(file)) settings.rows.push_back({row, small});
    };
    add("small", true, {"small.txt"});
    if (quick && !flags.contains("small") && !settings.rows.empty()) settings.rows.resize(1);
    add("suite", false, quick ? Words{"quick.txt"} : Words{"workloads.txt", "extensions.txt"});
    if (settings.rows.empty()) throw std::invalid_argument("the files hold no transform");
    return settings;
}

}  // namespace splitfft::perf
