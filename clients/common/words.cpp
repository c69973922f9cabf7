#include "common/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace client {
namespace {

template <typename Number>
bool read_all(std::string_view word, Number& number) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size();
}

void check_entries(const Transform& transform, std::size_t entries, std::string_view what) {
    if (entries != transform.rank())
        throw std::invalid_argument(fmt::format("{} has {} entries for {} lengths", what, entries, transform.rank()));
}

}  // namespace

std::size_t index_of(std::string_view word, std::span<const std::string_view> names, std::string_view what) {
    const auto found = std::ranges::find(names, word);
    if (found == names.end())
        throw std::invalid_argument(fmt::format("the {} '{}' is not one of {}", what, word, fmt::join(names, ", ")));
    return found - names.begin();
}

std::size_t parse_size(std::string_view word) {
    std::size_t size = 0;
    if (!read_all(word, size)) throw std::invalid_argument(fmt::format("'{}' is not a whole number below 2^64", word));
    return size;
}

double parse_scale(std::string_view word) {
    double scale = 0;
    if (!read_all(word, scale) || !std::isfinite(scale))
        throw std::invalid_argument(fmt::format("'{}' is not a finite number", word));
    return scale;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        pieces.push_back(text.substr(0, end));
    }
    return pieces;
}

std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    for (std::size_t end = 0; end != std::string_view::npos; line.remove_prefix(end + 1)) {
        end = line.find_first_of(blanks);
        if (end != 0 && !line.empty()) words.push_back(line.substr(0, end));
    }
    return words;
}

std::string join(const Sizes& sizes, std::string_view separator) { return fmt::to_string(fmt::join(sizes, separator)); }

Sizes reversed(const Sizes& sizes) { return {sizes.rbegin(), sizes.rend()}; }

void set_list(Transform& transform, std::size_t rocfft_ext_axis::* member, const Sizes& values, std::string_view what) {
    check_entries(transform, values.size(), what);
    for (std::size_t axis = 0; axis < values.size(); ++axis) transform.axes[axis].*member = values[axis];
}

void set_kinds(Transform& transform, std::span<const std::string_view> names) {
    check_entries(transform, names.size(), "the list of kinds");
    for (std::size_t axis = 0; axis < names.size(); ++axis)
        transform.axes[axis].kind = named<rocfft_ext_axis_kind>(names[axis], kind_names, "kind");
}

void check_filter(const Transform& transform) {
    if (!transform.has_filter() && std::ranges::any_of(transform.axes, &rocfft_ext_axis::filter_count))
        throw std::invalid_argument("only a convolution or a correlation has a filter");
}

void set_array_type(Transform& transform, End end, rocfft_array_type type) {
    const bool is_real = layout_of(transform, end).real;
    transform.placing(end).planar =
        !is_real && (type == rocfft_array_type_complex_planar || type == rocfft_array_type_hermitian_planar);
    if (type != rocfft_array_type_unset && type != array_type(transform, end)) {
        throw std::invalid_argument(
            fmt::format("the {} array type does not suit the transform", end == End::input ? "input" : "output"));
    }
}

void set_offsets(Placing& placing, const Sizes& offsets) {
    if (offsets.empty() || offsets.size() > 2) throw std::invalid_argument("a side has one offset, or two if planar");
    placing.offsets = {offsets.front(), offsets.back()};
}

}  // namespace client
