// rocFFT's test tokens, such as complex_forward_len_64_single_ip_batch_1. Their numbers are slowest first.
#pragma once

#include <string>
#include <string_view>

#include "common/transform.h"

namespace client {

// Throws std::invalid_argument.
Transform parse_token(std::string_view token);

// Of a plain transform. A token says only that there is a scale, and not which.
std::string token_of(const Transform& transform);

}  // namespace client
