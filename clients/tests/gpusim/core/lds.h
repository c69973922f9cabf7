// One workgroup's LDS (shared memory), which notices races and counts bank conflicts.
#pragma once

#include <vector>

#include "core/system.h"

namespace gpusim {

class Lds {
  public:
    explicit Lds(size_t size) : bytes_(size), writers_(size / 2 + 1), readers_(size / 2 + 1) {}
    size_t size() const { return bytes_.size(); }
    void poison();
    void pass_barrier();

    u8* access(int wave, u32 address, int size, bool store) {
        if (size_t{address} + size > bytes_.size()) return overrun();
        const u32 first = address / 2, count = (address + size + 1) / 2 - first;
        // Constant counts let the compiler use one vector for all of an access.
        counters.lds_races += count == 2   ? touch(wave, first, 2, store)
                              : count == 4 ? touch(wave, first, 4, store)
                              : count == 8 ? touch(wave, first, 8, store)
                                           : touch(wave, first, count, store);
        return &bytes_[address];
    }

  private:
    // A stamp is the wave's number plus that of the epoch, which is the time between two barriers.
    using Stamp = i32;
    static constexpr Stamp epoch_step = 1024, several_waves = epoch_step - 1;

    [[gnu::always_inline]] bool touch(int wave, u32 first, u32 count, bool store) {
        Stamp* __restrict const writers = &writers_[first];
        Stamp* __restrict const readers = &readers_[first];
        const Stamp epoch = epoch_, mine = epoch + wave;
        const auto by_another = [=](Stamp stamp) { return int{stamp >= epoch} & int{stamp != mine}; };
        int raced = 0;
#pragma GCC unroll 1
        for (u32 i = 0; i < count && store; ++i) {
            raced |= by_another(writers[i]) | by_another(readers[i]);
            writers[i] = mine;
        }
#pragma GCC unroll 1
        for (u32 i = 0; i < count && !store; ++i) {
            raced |= by_another(writers[i]);
            readers[i] = by_another(readers[i]) ? epoch + several_waves : mine;
        }
        return raced;
    }
    u8* overrun();

    std::vector<u8> bytes_;
    std::vector<Stamp> writers_, readers_;  // the latest, for each two bytes
    Stamp epoch_ = epoch_step;
    std::array<u8, 32> beyond_{};
};

void count_lds_cycles(const u32* addresses, int lanes, u64 active, int bytes);

}  // namespace gpusim
