// Lays out each exchange in shared memory so that neighbouring threads meet different banks.
#pragma once

#include "device/recipe.h"

namespace splitfft {

// The words that every exchange needs with no padding.
int least_exchange_words(const Recipe& recipe);

// Fills in the steps' exchanges, using at most `most_words` words, and returns how many they use.
int lay_out_exchanges(Recipe& recipe, int word_bytes, int most_words);

// The same for an any-length kernel, which has a swizzle of its own; the result is the size of each of its two buffers.
int lay_out_any_length_exchanges(Recipe& recipe);

}  // namespace splitfft
