#include "core/lds.h"

#include <algorithm>

namespace gpusim {
namespace {

constexpr int banks = 32;

// The most distinct words that any one bank must serve.
int deepest_bank(const u32* addresses, u64 lanes, int words) {
    u32 used = 0, shared = 0;
    each_lane(lanes, [&](int lane) {
        const u32 mine = std::rotl((1U << words) - 1, int(addresses[lane] / 4 % banks));
        shared |= used & mine;
        used |= mine;
    });
    if (!shared) return 1;

    u32 seen[banks][32];
    int depth[banks]{};
    each_lane(lanes, [&](int lane) {
        for (u32 word = addresses[lane] / 4; word < addresses[lane] / 4 + words; ++word) {
            u32* const known = seen[word % banks];
            int& count = depth[word % banks];
            int i = 0;
            while (i < count && known[i] != word) ++i;
            if (i == count) known[count++] = word;
        }
    });
    return *std::ranges::max_element(depth);
}

}  // namespace

void Lds::poison() { std::ranges::fill(bytes_, u8{0xff}); }

void Lds::pass_barrier() {
    if (epoch_ > INT32_MAX - 2 * epoch_step) {
        std::ranges::fill(cells_, Cell{});
        epoch_ = 0;
    }
    epoch_ += epoch_step;
}

void Lds::halve_cells() {
    cells_.resize(2 * cells_.size());
    for (size_t i = cells_.size(); i-- > 0;) cells_[i] = cells_[i / 2];
    cell_shift_ = 1;
}

// Past the end, AMD's hardware drops stores and reads zeros.
u8* Lds::overrun() {
    ++counters.lds_overruns;
    beyond_ = {};
    return beyond_.data();
}

// LDS serves 128 bytes a cycle from 32 banks, taking neighbouring lanes together.
void count_lds_cycles(const u32* addresses, int lanes, u64 active, int bytes) {
    const int words = (bytes + 3) / 4, together = words == 1 ? 32 : words == 2 ? 16 : 8;
    for (int first = 0; first < lanes; first += together)
        counters.lds_cycles += deepest_bank(addresses + first, active >> first & ((1ULL << together) - 1), words);
}

}  // namespace gpusim
