#include "common/flags.h"

#include <fmt/core.h>

#include <stdexcept>

#include "common/suite.h"
#include "common/token.h"
#include "common/words.h"

namespace client {
namespace {

constexpr Flag problem_flags[] = {
    {"length", "N...", "Lengths; the last is the halved one of a real transform"},
    {"token", "TOKEN", "The whole transform as a rocFFT test token"},
    {"case", "LINE", "The whole transform as a line of a suite file, such as 'r2c f32 op 64x64'"},
    {"transformType,t", "0-3", "Complex forward (default), complex inverse, real forward, real inverse"},
    {"batchSize,b", "N", "Number of transforms (1)"},
    {"notInPlace,o", "", "Out of place"},
    {"precision", "NAME", "single (default), double or half"},
    {"double", "", "The same as --precision double"},
    {"itype", "0-4", "Input: complex interleaved, complex planar, real, Hermitian interleaved or planar"},
    {"otype", "0-4", "Output, likewise"},
    {"istride", "N...", "Input strides; a short list gives the fastest dimensions"},
    {"ostride", "N...", "Output strides"},
    {"idist", "N", "Input distance between transforms; 0 is packed"},
    {"odist", "N", "Output distance"},
    {"ioffset", "N...", "Input offset, or one for each plane"},
    {"ooffset", "N...", "Output offset"},
    {"scalefactor", "X", "Multiplies the result"},
    {"norm", "NAME", "none (default), backward, ortho or forward"},
    {"kinds", "KIND...", "For each length: batch, complex, real, dct1 to dct4, or dst1 to dst4"},
    {"icount", "N...", "Padding: the elements that the input holds"},
    {"obegin", "N...", "Cropping: the first result to store"},
    {"ocount", "N...", "Cropping: how many results to store"},
    {"convolution", "", "Convolve with a random filter; -t 2 makes the data real"},
    {"correlation", "", "Correlate, likewise"},
    {"taps", "N...", "The filter's extents (the lengths)"},
    {"filter-each", "", "One filter for each transform of the batch"},
};

// They go with a token or a case too.
constexpr Flag planning_flags[] = {
    {"overwrite-input", "", "Let the transform use its input as scratch"},
    {"instant", "", "Never compile a kernel"},
    {"callbacks", "", "Add a load and a store callback"},
};

void read_side(const CommandLine& flags, Transform& transform, End end) {
    const std::string side = end == End::input ? "i" : "o";
    // A short list gives the fastest dimensions.
    Sizes strides = reversed(flags.sizes(side + "stride"));
    strides.resize(std::max(strides.size(), transform.rank()));
    set_list(transform, stride_member(end), strides, "--" + side + "stride");
    transform.axes.back().*stride_member(end) = flags.number(side + "dist").value_or(0);
    if (const auto type = flags.number(side + "type", 0, rocfft_array_type_unset))
        set_array_type(transform, end, static_cast<rocfft_array_type>(*type));
    if (flags.has(side + "offset")) set_offsets(transform.placing(end), flags.sizes(side + "offset"));
}

void read_extensions(const CommandLine& flags, Transform& transform) {
    if (const Words kinds = flags.words("kinds"); !kinds.empty())
        set_kinds(transform, std::vector<std::string_view>(kinds.rbegin(), kinds.rend()));
    for (const auto& [name, member] : {std::pair{"icount", &rocfft_ext_axis::in_count},
                                       {"obegin", &rocfft_ext_axis::out_begin},
                                       {"ocount", &rocfft_ext_axis::out_count},
                                       {"taps", &rocfft_ext_axis::filter_count}}) {
        if (flags.has(name)) set_list(transform, member, reversed(flags.sizes(name)), std::string("--") + name);
    }
    flags.refuse_both("convolution", "correlation");
    if (flags.has("convolution")) transform.operation = rocfft_ext_operation_convolution;
    if (flags.has("correlation")) transform.operation = rocfft_ext_operation_correlation;
    if (flags.has("filter-each")) transform.axes.back().filter_count = transform.batch();
    check_filter(transform);
    if (flags.has("norm"))
        transform.normalization =
            named<rocfft_ext_normalization>(flags.text("norm"), normalization_names, "normalization");
}

Transform from_lengths(const CommandLine& flags) {
    const auto type = static_cast<rocfft_transform_type>(flags.number("transformType", 0, 3).value_or(0));
    Transform transform = make_transform(type, reversed(flags.sizes("length")), flags.number("batchSize").value_or(1));
    if (transform.axes.size() > ROCFFT_EXT_MAX_AXES)
        throw std::invalid_argument(fmt::format("--length takes at most {} numbers", ROCFFT_EXT_MAX_AXES - 1));
    transform.in_place = !flags.has("notInPlace");
    flags.refuse_both("double", "precision");
    if (flags.has("double")) transform.precision = rocfft_precision_double;
    if (flags.has("precision"))
        transform.precision = named<rocfft_precision>(flags.text("precision"), precision_names, "precision");
    if (flags.has("scalefactor")) transform.scale = parse_scale(flags.text("scalefactor"));
    read_extensions(flags, transform);
    read_side(flags, transform, End::input);
    read_side(flags, transform, End::output);
    return transform;
}

}  // namespace

std::vector<FlagGroup> transform_flags() {
    return {{"The transform (lists are slowest first)", problem_flags}, {"How it is planned", planning_flags}};
}

Transform transform_from(const CommandLine& flags) {
    const std::string whole = flags.has("token") ? "token" : flags.has("case") ? "case" : "";
    if (whole.empty() && !flags.has("length")) throw std::invalid_argument("--length, --token or --case is needed");
    for (const Flag& flag : problem_flags) {
        if (const std::string name(split(flag.name, ',')[0]); name != whole) flags.refuse_both(whole, name);
    }
    Transform transform = whole.empty()      ? from_lengths(flags)
                          : whole == "token" ? parse_token(flags.text(whole))
                                             : parse_case(flags.text(whole));
    transform.overwrite_input |= flags.has("overwrite-input");
    transform.instant |= flags.has("instant");
    transform.callbacks |= flags.has("callbacks");
    return transform;
}

Transform parse_any(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() == 1 && words[0].find('_') != std::string_view::npos) return parse_token(words[0]);
    const bool names_program = !words.empty() && (words[0].ends_with("-bench") || words[0].ends_with("-rider"));
    if (!names_program && (words.empty() || !words[0].starts_with('-'))) return parse_case(line);
    return transform_from({Words(words.begin() + (names_program ? 1 : 0), words.end()), transform_flags()});
}

}  // namespace client
