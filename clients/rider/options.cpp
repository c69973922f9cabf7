#include "options.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "common/flags.h"
#include "common/token.h"
#include "common/words.h"

namespace po = boost::program_options;
using namespace client;

namespace rider {
namespace {

constexpr std::size_t most_trials = 10'000'000;

po::options_description run_flags() {
    const auto one = [](const char* name) { return po::value<std::string>()->value_name(name); };
    const auto many = [] { return po::value<std::vector<std::string>>()->multitoken()->value_name("N..."); };
    po::options_description flags("The run");
    flags.add_options()                                                                                           //
        ("help,h", "Print this")                                                                                  //
        ("version,v", "Print the library's version")                                                              //
        ("ntrial,N", one("N"), "Timed executions, after one to warm up (1)")                                      //
        ("verify", "Compare the result with FFTW's in long double; exit with 1 if it is wrong")                   //
        ("explain", "Print the plan's passes, kernels and bytes moved, and run nothing")                          //
        ("target", one("NAME"), "Explain the plan for gfx90a, sm_90, cpu or the like; it needs no GPU")           //
        ("tune", one("FILE"), "Time the planner's other plans, and add the fastest to this tuning file")          //
        ("device", one("N"), "Which device of the back end; ROCFFT_BACKEND chooses hip, cuda or cpu")             //
        ("ngpus", one("N"), "Spread the data over so many devices, on each rank under mpirun (1)")                //
        ("ingrid", many(), "Bricks along each length of the input (default: by batch, else slabs)")               //
        ("outgrid", many(), "Likewise for the output (default: by batch, else transposed slabs)")                 //
        ("verbose", one("0-3"), "1 prints the parameters, 2 also the input, 3 also the output")                   //
        ("inputGen,g", one("0-3"), "The input: 0 or 1 random (default), 2 or 3 a ramp")                           //
        ("isize", many(), "Elements to allocate for the input, if more than it needs")                            //
        ("osize", many(), "Likewise for the output")                                                              //
        ("auto_allocation", one("MODE"), "on: the library allocates the work buffer; off or default: the rider")  //
        ("ignore_runtime_failures", "Print SKIPPED and exit with 0 if memory is short (default)")                 //
        ("no-ignore_runtime_failures", "Fail instead")                                                            //
        ("no_ignore_runtime_failures", "The same");
    return flags;
}

std::size_t number(const po::variables_map& flags, const char* name, std::size_t least, std::size_t most) {
    const std::size_t value = flags.contains(name) ? parse_size(flags[name].as<std::string>()) : least;
    if (value < least || value > most)
        throw std::invalid_argument(fmt::format("--{} is {}, but goes from {} to {}", name, value, least, most));
    return value;
}

std::size_t plane_bytes(const po::variables_map& flags, const char* name, const Layout& layout) {
    if (!flags.contains(name)) return 0;
    const std::size_t elements = std::ranges::max(sizes_of(flags, name));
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
    const po::options_description all = transform_flags().add(run_flags());
    const po::variables_map flags = parse_flags(arguments, all);
    if (flags.contains("version")) {
        std::array<char, 64> version{};
        rocfft::check(rocfft_get_version_string(version.data(), version.size()));
        fmt::print("version {}\n", version.data());
        return std::nullopt;
    }
    if (flags.contains("help") || flags.empty()) {
        std::cout << "Times, verifies or explains one transform. For example:\n"
                     "  rocfft-rider --length 256 256 -t 2 -o -b 8 -N 10 --verify\n"
                  << all;
        return std::nullopt;
    }
    const auto text = [&](const char* name) { return flags.contains(name) ? flags[name].as<std::string>() : ""; };
    Options options;
    options.token = text("token");
    if (flags.contains("token")) check_token(options.token);
    options.transform = transform_from(flags);
    options.target = text("target");
    options.trials = number(flags, "ntrial", 1, most_trials);
    options.verbosity = number(flags, "verbose", 0, 100);
    if (flags.contains("device")) options.device = number(flags, "device", 0, 1 << 20);
    if (flags.contains("ngpus")) options.transform.devices = number(flags, "ngpus", 1, 1024);
    options.in_grid = sizes_of(flags, "ingrid");
    options.out_grid = sizes_of(flags, "outgrid");
    options.ramp_input = number(flags, "inputGen", 0, 3) >= 2;
    options.verify = flags.contains("verify") || flags.contains("tune");
    options.explain = flags.contains("explain") || flags.contains("target");
    if (flags.contains("verify") && options.explain)
        throw std::invalid_argument("--verify runs the transform, but --explain and --target run nothing");
    options.tuning_file = text("tune");
    if (flags.contains("tune") && (options.tuning_file.empty() || options.explain))
        throw std::invalid_argument("--tune takes a file's name, and goes with neither --explain nor --target");
    options.skip_if_too_large =
        !flags.contains("no-ignore_runtime_failures") && !flags.contains("no_ignore_runtime_failures");
    if (flags.contains("auto_allocation")) {
        constexpr std::array<std::string_view, 3> modes{"on", "off", "default"};
        options.job.give_work_buffer = index_of(text("auto_allocation"), modes, "--auto_allocation") != 0;
    }
    options.job.input_bytes = plane_bytes(flags, "isize", layout_of(options.transform, End::input));
    options.job.output_bytes = plane_bytes(flags, "osize", layout_of(options.transform, End::output));
    return options;
}

}  // namespace rider
