#include "common/flags.h"

#include <fmt/core.h>

#include <boost/program_options/parsers.hpp>
#include <boost/program_options/positional_options.hpp>
#include <stdexcept>

#include "common/suite.h"
#include "common/token.h"
#include "common/words.h"

namespace po = boost::program_options;

namespace client {
namespace {

using Words = std::vector<std::string>;

// Values stay text until parse_size sees them: Boost would wrap a negative number around.
auto* one(const char* name) { return po::value<std::string>()->value_name(name); }
auto* many(const char* name) { return po::value<Words>()->multitoken()->value_name(name); }

std::size_t size_of(const po::variables_map& flags, const char* name, std::size_t otherwise) {
    return flags.contains(name) ? parse_size(flags[name].as<std::string>()) : otherwise;
}

std::size_t number_up_to(const po::variables_map& flags, const char* name, std::size_t otherwise, std::size_t last) {
    const std::size_t number = size_of(flags, name, otherwise);
    if (number > last)
        throw std::invalid_argument(fmt::format("--{} is {}, but goes from 0 to {}", name, number, last));
    return number;
}

void read_side(const po::variables_map& flags, Transform& transform, End end) {
    const auto name = [&](const char* rest) { return fmt::format("{}{}", end == End::input ? 'i' : 'o', rest); };
    // A short list gives the fastest dimensions.
    Sizes strides = reversed(sizes_of(flags, name("stride").c_str()));
    strides.resize(std::max(strides.size(), transform.rank()));
    set_list(transform, stride_member(end), strides, name("stride"));
    transform.axes.back().*stride_member(end) = size_of(flags, name("dist").c_str(), 0);
    const auto type = number_up_to(flags, name("type").c_str(), rocfft_array_type_unset, rocfft_array_type_unset);
    set_array_type(transform, end, static_cast<rocfft_array_type>(type));
    if (flags.contains(name("offset"))) set_offsets(transform.placing(end), sizes_of(flags, name("offset").c_str()));
}

void read_extensions(const po::variables_map& flags, Transform& transform) {
    if (flags.contains("kinds")) {
        const auto& kinds = flags["kinds"].as<Words>();
        set_kinds(transform, std::vector<std::string_view>(kinds.rbegin(), kinds.rend()));
    }
    for (const auto& [name, member] : {std::pair{"icount", &rocfft_ext_axis::in_count},
                                       {"obegin", &rocfft_ext_axis::out_begin},
                                       {"ocount", &rocfft_ext_axis::out_count},
                                       {"taps", &rocfft_ext_axis::filter_count}}) {
        if (flags.contains(name))
            set_list(transform, member, reversed(sizes_of(flags, name)), std::string("--") + name);
    }
    if (flags.contains("convolution")) transform.operation = rocfft_ext_operation_convolution;
    if (flags.contains("correlation")) transform.operation = rocfft_ext_operation_correlation;
    if (flags.contains("filter-each")) transform.axes.back().filter_count = transform.batch();
    if (flags.contains("norm")) {
        transform.normalization =
            named<rocfft_ext_normalization>(flags["norm"].as<std::string>(), normalization_names, "normalization");
    }
}

Transform from_lengths(const po::variables_map& flags) {
    for (const auto& [first, second] : {std::pair{"double", "precision"}, {"convolution", "correlation"}}) {
        if (flags.contains(first) && flags.contains(second))
            throw std::invalid_argument(fmt::format("--{} and --{} exclude each other", first, second));
    }
    const auto type = static_cast<rocfft_transform_type>(number_up_to(flags, "transformType", 0, 3));
    Transform transform = make_transform(type, reversed(sizes_of(flags, "length")), size_of(flags, "batchSize", 1));
    if (transform.axes.size() > ROCFFT_EXT_MAX_AXES)
        throw std::invalid_argument(fmt::format("--length takes at most {} numbers", ROCFFT_EXT_MAX_AXES - 1));
    transform.in_place = !flags.contains("notInPlace");
    if (flags.contains("double")) transform.precision = rocfft_precision_double;
    if (flags.contains("precision"))
        transform.precision =
            named<rocfft_precision>(flags["precision"].as<std::string>(), precision_names, "precision");
    if (flags.contains("scalefactor")) transform.scale = parse_scale(flags["scalefactor"].as<std::string>());
    read_extensions(flags, transform);
    read_side(flags, transform, End::input);
    read_side(flags, transform, End::output);
    return transform;
}

// They go with a token or a case too.
po::options_description planning_flags() {
    po::options_description flags("How it is planned");
    flags.add_options()                                                    //
        ("overwrite-input", "Let the transform use its input as scratch")  //
        ("instant", "Never compile a kernel")                              //
        ("callbacks", "Add a load and a store callback");
    return flags;
}

po::options_description problem_flags() {
    po::options_description flags("The transform (lists are slowest first)");
    flags.add_options()                                                                                             //
        ("length", many("N..."), "Lengths; the last is the halved one of a real transform")                         //
        ("token", one("TOKEN"), "The whole transform as a rocFFT test token")                                       //
        ("case", one("LINE"), "The whole transform as a line of a suite file, such as 'r2c f32 op 64x64'")          //
        ("transformType,t", one("0-3"), "Complex forward (default), complex inverse, real forward, real inverse")   //
        ("batchSize,b", one("N"), "Number of transforms (1)")                                                       //
        ("notInPlace,o", "Out of place")                                                                            //
        ("precision", one("NAME"), "single (default), double or half")                                              //
        ("double", "The same as --precision double")                                                                //
        ("itype", one("0-4"), "Input: complex interleaved, complex planar, real, Hermitian interleaved or planar")  //
        ("otype", one("0-4"), "Output, likewise")                                                                   //
        ("istride", many("N..."), "Input strides; a short list gives the fastest dimensions")                       //
        ("ostride", many("N..."), "Output strides")                                                                 //
        ("idist", one("N"), "Input distance between transforms; 0 is packed")                                       //
        ("odist", one("N"), "Output distance")                                                                      //
        ("ioffset", many("N..."), "Input offset, or one for each plane")                                            //
        ("ooffset", many("N..."), "Output offset")                                                                  //
        ("scalefactor", one("X"), "Multiplies the result")                                                          //
        ("norm", one("NAME"), "none (default), backward, ortho or forward")                                         //
        ("kinds", many("KIND..."), "For each length: batch, complex, real, dct1 to dct4, or dst1 to dst4")          //
        ("icount", many("N..."), "Padding: the elements that the input holds")                                      //
        ("obegin", many("N..."), "Cropping: the first result to store")                                             //
        ("ocount", many("N..."), "Cropping: how many results to store")                                             //
        ("convolution", "Convolve with a random filter; -t 2 makes the data real")                                  //
        ("correlation", "Correlate, likewise")                                                                      //
        ("taps", many("N..."), "The filter's extents (the lengths)")                                                //
        ("filter-each", "One filter for each transform of the batch");
    return flags;
}

}  // namespace

po::options_description transform_flags() {
    return po::options_description().add(problem_flags()).add(planning_flags());
}

po::variables_map parse_flags(const Words& arguments, const po::options_description& flags) {
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::positional_options_description none;
    po::variables_map values;
    try {
        po::store(po::command_line_parser(arguments).options(flags).positional(none).style(style).run(), values);
    } catch (const po::error& error) {
        throw std::invalid_argument(error.what());
    }
    return values;
}

Sizes sizes_of(const po::variables_map& flags, const char* name) {
    Sizes sizes;
    if (!flags.contains(name)) return sizes;
    for (const std::string& word : flags[name].as<Words>()) sizes.push_back(parse_size(word));
    return sizes;
}

Transform transform_from(const po::variables_map& flags) {
    const std::string whole = flags.contains("token") ? "token" : flags.contains("case") ? "case" : "";
    if (whole.empty() && !flags.contains("length"))
        throw std::invalid_argument("--length, --token or --case is needed");
    const po::options_description problem = problem_flags();
    for (const auto& flag : problem.options()) {
        if (!whole.empty() && flag->long_name() != whole && flags.contains(flag->long_name()))
            throw std::invalid_argument(fmt::format("--{} and --{} exclude each other", whole, flag->long_name()));
    }
    Transform transform = whole.empty()      ? from_lengths(flags)
                          : whole == "token" ? parse_token(flags[whole].as<std::string>())
                                             : parse_case(flags[whole].as<std::string>());
    transform.overwrite_input |= flags.contains("overwrite-input");
    transform.instant |= flags.contains("instant");
    transform.callbacks |= flags.contains("callbacks");
    return transform;
}

Transform parse_any(std::string_view line) {
    std::string spaced(line);
    std::ranges::replace(spaced, '\t', ' ');
    std::vector<std::string_view> words = split(spaced, ' ');
    std::erase(words, "");
    if (words.size() == 1 && words[0].find('_') != std::string_view::npos) return parse_token(words[0]);
    const bool names_program = !words.empty() && (words[0].ends_with("-bench") || words[0].ends_with("-rider"));
    if (!names_program && (words.empty() || !words[0].starts_with('-'))) return parse_case(line);
    return transform_from(parse_flags({words.begin() + (names_program ? 1 : 0), words.end()}, transform_flags()));
}

}  // namespace client
