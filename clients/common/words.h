// The small pieces of the clients' three syntaxes. What does not parse throws std::invalid_argument.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/transform.h"

namespace client {

inline constexpr std::string_view blanks = " \t\n\v\f\r";

// Each is indexed by the interface's enumerators.
inline constexpr std::array<std::string_view, 3> precision_names{"single", "double", "half"};
inline constexpr std::array<std::string_view, 2> placement_names{"op", "ip"};  // by Transform::in_place
inline constexpr std::array<std::string_view, 4> normalization_names{"none", "backward", "ortho", "forward"};
inline constexpr std::array<std::string_view, 11> kind_names{"batch", "complex", "real", "dct1", "dct2", "dct3",
                                                             "dct4",  "dst1",    "dst2", "dst3", "dst4"};

// The word's place among the names. `what` is for the message.
std::size_t index_of(std::string_view word, std::span<const std::string_view> names, std::string_view what);

template <typename Enum>
Enum named(std::string_view word, std::span<const std::string_view> names, std::string_view what) {
    return static_cast<Enum>(index_of(word, names, what));
}

std::size_t parse_size(std::string_view word);
double parse_scale(std::string_view word);

// Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, char separator);
// What stands between blanks.
std::vector<std::string_view> words_of(std::string_view line);
std::string join(const Sizes& sizes, std::string_view separator);
Sizes reversed(const Sizes& sizes);

// These take one entry for each dimension, fastest first.
void set_list(Transform& transform, std::size_t rocfft_ext_axis::* member, const Sizes& values, std::string_view what);
void set_kinds(Transform& transform, std::span<const std::string_view> names);

// Refuses a filter for a transform that takes none.
void check_filter(const Transform& transform);

// Refuses a type that the transform cannot have on that side.
void set_array_type(Transform& transform, End end, rocfft_array_type type);

// One offset serves both planes.
void set_offsets(Placing& placing, const Sizes& offsets);

}  // namespace client
