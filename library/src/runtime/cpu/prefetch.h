// Which memory a pass asks for before it needs it.
#pragma once

#include <array>

#include "plan/plan.h"
#include "runtime/cpu/transfer.h"

namespace splitfft::cpu {

enum class Fetch {
    nothing,
    next_tile,
    next_repeat,  // what the same tile will touch then
};
using Fetches = std::array<Fetch, 2>;  // for the input and the output

Fetches choose_fetches(const Sweep& sweep, std::size_t pass, const Target& target);

// For one side of a pass.
class Prefetcher {
  public:
    Prefetcher() = default;
    Prefetcher(Fetch fetch, const Transfer& transfer, const Tiling& tiling);

    Index blocks() const { return std::ssize(lines_) / Lookahead::block; }

    // While the tile at `place` is worked on. After the last tile, `next` is the first of the next repeat.
    void aim(Lookahead& lookahead, const Memory& memory, const Place& place, const Place& next, bool is_last) const {
        if (lines_.empty()) return;
        const Index element =
            base_.at(whole_repeat_ ? place : next) + memory.advance + (whole_repeat_ || is_last ? advance_ : 0);
        for (const int i : {0, 1}) lookahead.bases[i] = memory.planes[i] + element * element_bytes_ + starts_[i];
        lookahead.next = lines_.data();
        lookahead.end = lines_.data() + lines_.size();
    }

  private:
    bool whole_repeat_ = false;
    Linear base_;  // in elements
    Index advance_ = 0, element_bytes_ = 0;
    std::array<Index, 2> starts_{};
    std::vector<std::int32_t> lines_;  // in bytes from the base: the same for all tiles, or nearly
};

}  // namespace splitfft::cpu
