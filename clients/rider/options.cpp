#include "options.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "common/flags.h"
#include "common/token.h"
#include "common/words.h"

using namespace client;

namespace rider {
namespace {

constexpr Flag run_flags[] = {
    {"help,h", "", "Print this"},
    {"version,v", "", "Print the library's version"},
    {"ntrial,N", "N", "Timed executions, after one to warm up (1)"},
    {"verify", "", "Compare the result with FFTW's in long double; exit with 1 if it is wrong"},
    {"explain", "", "Print the plan's passes, kernels and bytes moved, and run nothing"},
    {"target", "NAME", "Explain the plan for gfx90a, sm_90, cpu or the like; it needs no GPU"},
    {"tune", "FILE", "Time the planner's other plans, and add the fastest to this tuning file"},
    {"device", "N", "Which device of the back end; ROCFFT_BACKEND chooses hip, cuda or cpu"},
    {"ngpus", "N", "Spread the data over so many devices, on each rank under mpirun (1)"},
    {"ingrid", "N...", "Bricks along each length of the input (default: by batch, else slabs)"},
    {"outgrid", "N...", "Likewise for the output (default: by batch, else transposed slabs)"},
    {"verbose", "0-3", "1 prints the parameters, 2 also the input, 3 also the output"},
    {"inputGen,g", "0-3", "The input: 0 or 1 random (default), 2 or 3 a ramp"},
    {"isize", "N...", "Elements to allocate for the input, if more than it needs"},
    {"osize", "N...", "Likewise for the output"},
    {"auto_allocation", "MODE", "on: the library allocates the work buffer; off or default: the rider"},
    {"ignore_runtime_failures", "", "Print SKIPPED and exit with 0 if memory is short (default)"},
    {"no-ignore_runtime_failures", "", "Fail instead"},
    {"no_ignore_runtime_failures", "", "The same"},
};

std::size_t plane_bytes(const CommandLine& flags, const char* name, const Layout& layout) {
    if (!flags.has(name)) return 0;
    const std::size_t elements = std::ranges::max(flags.sizes(name));
    const std::size_t needed = layout.buffer_bytes() / layout.element_bytes();
    if (elements < needed || elements > std::size_t{1} << 56)
        throw std::invalid_argument(fmt::format("--{} is {}, but goes from {} to 2^56", name, elements, needed));
    return elements * layout.element_bytes();
}

// Scripts match the first sentence.
void check_token(const std::string& token) {
    try {
        parse_token(token);
    } catch (const std::invalid_argument&) {
        fmt::print("Unable to parse token.\n");
        throw;
    }
}

}  // namespace

std::optional<Options> read_options(const std::vector<std::string>& arguments) {
    std::vector<FlagGroup> groups = transform_flags();
    groups.push_back({"The run", run_flags});
    const CommandLine flags(arguments, groups);
    if (flags.has("version")) {
        std::array<char, 64> version{};
        rocfft::check(rocfft_get_version_string(version.data(), version.size()));
        fmt::print("version {}\n", version.data());
        return std::nullopt;
    }
    if (flags.has("help") || arguments.empty()) {
        fmt::print(
            "Times, verifies or explains one transform. For example:\n"
            "  rocfft-rider --length 256 256 -t 2 -o -b 8 -N 10 --verify\n{}",
            help_for(groups));
        return std::nullopt;
    }
    Options options;
    options.token = flags.text("token");
    if (flags.has("token")) check_token(options.token);
    options.transform = transform_from(flags);
    options.target = flags.text("target");
    options.trials = flags.number("ntrial", 1, 10'000'000).value_or(1);
    options.verbosity = flags.number("verbose").value_or(0);
    options.device = flags.number("device", 0, 1 << 20);
    options.transform.devices = flags.number("ngpus", 1, 1024).value_or(options.transform.devices);
    options.in_grid = flags.sizes("ingrid");
    options.out_grid = flags.sizes("outgrid");
    options.ramp_input = flags.number("inputGen", 0, 3) >= 2;
    options.verify = flags.has("verify") || flags.has("tune");
    options.explain = flags.has("explain") || flags.has("target");
    for (const char* runs : {"verify", "tune"}) {
        for (const char* explains : {"explain", "target"}) flags.refuse_both(runs, explains);
    }
    options.tuning_file = flags.text("tune");
    if (flags.has("tune") && options.tuning_file.empty()) throw std::invalid_argument("--tune takes a file's name");
    options.skip_if_too_large = !flags.has("no-ignore_runtime_failures") && !flags.has("no_ignore_runtime_failures");
    constexpr std::array<std::string_view, 3> modes{"on", "off", "default"};
    options.job.give_work_buffer = flags.has("auto_allocation")
                                       ? index_of(flags.text("auto_allocation"), modes, "--auto_allocation") != 0
                                       : !options.transform.auto_allocation;
    options.job.input_bytes = plane_bytes(flags, "isize", layout_of(options.transform, End::input));
    options.job.output_bytes = plane_bytes(flags, "osize", layout_of(options.transform, End::output));
    return options;
}

}  // namespace rider
