#include "common/suite.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <set>
#include <stdexcept>

#include "common/words.h"

namespace client {
namespace {

// The first four are rocfft_transform_type's.
constexpr std::array<std::string_view, 10> type_names{"c2c",  "c2ci",  "r2c",   "c2r", "conv",
                                                      "corr", "rconv", "rcorr", "r2r", "r2ri"};
constexpr std::size_t first_filter_type = 4, first_r2r_type = 8;
constexpr std::array<std::string_view, 3> short_precisions{"f32", "f64", "f16"};

struct ListKey {
    std::string_view name;
    std::size_t rocfft_ext_axis::* member;
};
constexpr std::array list_keys{
    ListKey{"istride", &rocfft_ext_axis::in_stride}, ListKey{"ostride", &rocfft_ext_axis::out_stride},
    ListKey{"icount", &rocfft_ext_axis::in_count},   ListKey{"obegin", &rocfft_ext_axis::out_begin},
    ListKey{"ocount", &rocfft_ext_axis::out_count},  ListKey{"taps", &rocfft_ext_axis::filter_count}};
constexpr std::array batch_keys{
    ListKey{"batch", &rocfft_ext_axis::length}, ListKey{"idist", &rocfft_ext_axis::in_stride},
    ListKey{"odist", &rocfft_ext_axis::out_stride}, ListKey{"filters", &rocfft_ext_axis::filter_count}};

struct SwitchKey {
    std::string_view name;
    bool& (*in)(Transform&);
};
constexpr std::array switch_keys{SwitchKey{"iplanar", [](Transform& t) -> bool& { return t.in.planar; }},
                                 SwitchKey{"oplanar", [](Transform& t) -> bool& { return t.out.planar; }},
                                 SwitchKey{"overwrite", [](Transform& t) -> bool& { return t.overwrite_input; }},
                                 SwitchKey{"instant", [](Transform& t) -> bool& { return t.instant; }},
                                 SwitchKey{"callbacks", [](Transform& t) -> bool& { return t.callbacks; }}};

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// A line ends with LF, CRLF or CR, and one file may mix them.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

Sizes parse_sizes(std::string_view text) {
    Sizes sizes;
    for (const std::string_view word : split(text, 'x')) sizes.push_back(parse_size(word));
    return sizes;
}

Transform transform_of_type(std::size_t type, const Sizes& lengths) {
    if (type < first_filter_type) return make_transform(static_cast<rocfft_transform_type>(type), lengths);
    const bool is_real = type >= first_filter_type + 2;
    Transform transform =
        make_transform(is_real ? rocfft_transform_type_real_forward : rocfft_transform_type_complex_forward, lengths);
    transform.operation =
        static_cast<rocfft_ext_operation>(type % 2 + (type < first_r2r_type ? rocfft_ext_operation_convolution : 0));
    for (std::size_t axis = 0; type >= first_r2r_type && axis < lengths.size(); ++axis)
        transform.axes[axis].kind = rocfft_ext_axis_dct2;
    return transform;
}

std::size_t type_of(const Transform& transform) {
    const std::size_t odd = transform.operation % 2;
    if (transform.has_filter()) return first_filter_type + (transform.has(rocfft_ext_axis_real) ? 2 : 0) + odd;
    return transform.is_trigonometric() ? first_r2r_type + odd : std::size_t{transform_type(transform)};
}

void apply(Transform& transform, std::string_view word) {
    const std::size_t equals = word.find('=');
    const std::string_view key = word.substr(0, equals), value = word.substr(equals + 1);
    if (const auto* found = std::ranges::find(switch_keys, word, &SwitchKey::name); found != switch_keys.end())
        found->in(transform) = true;
    else if (const auto* list = std::ranges::find(list_keys, key, &ListKey::name); list != list_keys.end())
        set_list(transform, list->member, parse_sizes(value), key);
    else if (const auto* batch = std::ranges::find(batch_keys, key, &ListKey::name); batch != batch_keys.end())
        transform.axes.back().*batch->member = parse_size(value);
    else if (key == "ioffset" || key == "ooffset")
        set_offsets(key[0] == 'i' ? transform.in : transform.out, parse_sizes(value));
    else if (key == "scale")
        transform.scale = parse_scale(value);
    else if (key == "kinds")
        set_kinds(transform, split(value, ','));
    else if (key == "norm")
        transform.normalization = named<rocfft_ext_normalization>(value, normalization_names, "normalization");
    else
        throw std::invalid_argument(fmt::format("'{}' is not a known key", word));
}

std::string kinds_of(const Transform& transform) {
    std::string text;
    for (std::size_t axis = 0; axis < transform.rank(); ++axis)
        text += fmt::format("{}{}", axis == 0 ? " kinds=" : ",", kind_names.at(transform.axes[axis].kind));
    return text;
}

}  // namespace

Transform parse_case(std::string_view line) {
    std::string lowered(line);
    for (char& c : lowered) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    const std::vector<std::string_view> words = words_of(lowered);
    if (words.size() < 4)
        throw std::invalid_argument(
            "a case starts with a type, a precision, a placement and lengths, as in 'c2c f32 op 64x64'");
    const std::size_t type = index_of(words[0], type_names, "type");
    const Sizes lengths = parse_sizes(words[3]);
    if (lengths.size() >= ROCFFT_EXT_MAX_AXES)
        throw std::invalid_argument(fmt::format("a case has at most {} lengths", ROCFFT_EXT_MAX_AXES - 1));
    Transform transform = transform_of_type(type, lengths);
    transform.precision = named<rocfft_precision>(words[1], short_precisions, "precision");
    transform.in_place = named<bool>(words[2], placement_names, "placement");
    std::set<std::string_view> keys;
    for (const std::string_view word : std::span(words).subspan(4)) {
        apply(transform, word);
        if (const std::string_view key = word.substr(0, word.find('=')); !keys.insert(key).second)
            throw std::invalid_argument(fmt::format("'{}' is given twice", key));
    }
    check_filter(transform);
    if (type_of(transform) != type)
        throw std::invalid_argument(fmt::format("the kinds do not suit the type '{}'", words[0]));
    return transform;
}

std::string case_line(const Transform& transform) {
    Transform brief = without_default_strides(transform);
    const Transform full = with_explicit_strides(transform), usual = transform_of_type(type_of(brief), brief.lengths());
    std::string line = fmt::format("{} {} {} {}", type_names.at(type_of(brief)), short_precisions.at(brief.precision),
                                   placement_names.at(brief.in_place ? 1 : 0), join(brief.lengths(), "x"));
    if (kinds_of(brief) != kinds_of(usual)) line += kinds_of(brief);
    for (const ListKey& key : batch_keys) {
        const std::size_t value = brief.axes.back().*key.member;
        if (value != usual.axes.back().*key.member) line += fmt::format(" {}={}", key.name, value);
    }
    for (const ListKey& key : list_keys) {
        if (brief.list(key.member) != usual.list(key.member))
            line += fmt::format(" {}={}", key.name, join(full.list(key.member), "x"));
    }
    for (const auto& [key, offsets] : {std::pair{"ioffset", brief.in.offsets}, {"ooffset", brief.out.offsets}}) {
        if (offsets[0] != 0 || offsets[1] != 0) line += fmt::format(" {}={}", key, offsets[0]);
        if (offsets[1] != offsets[0]) line += fmt::format("x{}", offsets[1]);
    }
    if (brief.scale != 1) line += fmt::format(" scale={}", brief.scale);
    if (brief.normalization != usual.normalization)
        line += fmt::format(" norm={}", normalization_names.at(brief.normalization));
    for (const SwitchKey& key : switch_keys) {
        if (key.in(brief)) line += fmt::format(" {}", key.name);
    }
    return line;
}

std::vector<SuiteRow> parse_suite(std::string_view contents, std::string_view name,
                                  Transform (*parse)(std::string_view)) {
    if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF"))
        throw std::invalid_argument(fmt::format("{}:1: the file is in UTF-16; save it as UTF-8", name));
    if (contents.starts_with("\xEF\xBB\xBF")) contents.remove_prefix(3);
    std::vector<SuiteRow> rows;
    std::string group;
    for (int number = 1; !contents.empty(); ++number) {
        const std::string_view whole = take_line(contents);
        if (trimmed(whole).starts_with("##")) group = trimmed(trimmed(whole).substr(2));
        const std::string_view line = trimmed(whole.substr(0, whole.find('#')));
        if (line.empty()) continue;
        const std::string place = fmt::format("{}:{}", name, number);
        try {
            const Transform transform = parse(line);
            rows.push_back({group, case_line(transform), transform, place});
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(fmt::format("{}: {}", place, error.what()));
        }
    }
    return rows;
}

std::vector<SuiteRow> read_suite(const std::string& path, Transform (*parse)(std::string_view)) {
    constexpr std::size_t most_bytes = std::size_t{64} << 20;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    std::string contents;
    std::array<char, 1 << 16> block{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0 && contents.size() <= most_bytes)
        contents.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0)
        throw std::invalid_argument(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
    if (contents.size() > most_bytes) throw std::invalid_argument(fmt::format("{} is larger than 64 MiB", path));
    std::vector<SuiteRow> rows = parse_suite(contents, path, parse);
    if (rows.empty()) throw std::invalid_argument(fmt::format("{} holds no transform", path));
    return rows;
}

}  // namespace client
