// Moves one element at a time: for callbacks, and for the few values that fit no run.
#pragma once

#include <span>

#include "runtime/cpu/access.h"

namespace splitfft::cpu {

// `slots` is a part of the access's own.
void move_elements(const Access& access, std::span<const Slot> slots, const Memory& memory, const Place& place,
                   std::byte* tile);

// Runs take no notice of lines that are their own mirror images. Storing half of such a line twice does no harm, but
// loading it needs this afterwards.
void finish_mirror_lines(const Access& access, const Place& place, std::byte* tile);

}  // namespace splitfft::cpu
