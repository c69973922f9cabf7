// One workgroup's LDS (shared memory), which notices races and counts bank conflicts.
#pragma once

#include <vector>

#include "core/system.h"

namespace gpusim {

class Lds {
  public:
    explicit Lds(size_t size) : bytes_(size), cells_(size / 4 + 1) {}
    size_t size() const { return bytes_.size(); }
    void poison();
    void pass_barrier();

    [[gnu::always_inline]] u8* access(int wave, u32 address, u32 size, bool store) {
        if (size_t{address} + size > bytes_.size()) return overrun();
        if ((address | size) % 4 != 0 && cell_shift_ == 2) halve_cells();
        const Stamp epoch = epoch_, mine = epoch + wave;
        const auto by_another = [=](Stamp stamp) { return (stamp >= epoch) & (stamp != mine); };
        bool raced = false;
        const Cell* const last = &cells_[(address + size - 1) >> cell_shift_];
        for (Cell* cell = &cells_[address >> cell_shift_]; cell <= last; ++cell) {
            raced |= by_another(cell->writer);
            if (store) {
                raced |= by_another(cell->reader);
                cell->writer = mine;
            } else {
                cell->reader = by_another(cell->reader) ? epoch + several_waves : mine;
            }
        }
        if (raced) ++counters.lds_races;
        return &bytes_[address];
    }

  private:
    // A stamp is the wave's number plus that of the epoch, which is the time between two barriers.
    using Stamp = i32;
    static constexpr Stamp epoch_step = 1024, several_waves = epoch_step - 1;

    // The latest to touch four bytes; two bytes, once a kernel has accessed less than a word.
    struct Cell {
        Stamp writer = 0, reader = 0;
    };

    void halve_cells();
    u8* overrun();

    std::vector<u8> bytes_;
    std::vector<Cell> cells_;
    u8 cell_shift_ = 2;
    Stamp epoch_ = epoch_step;
    std::array<u8, 32> beyond_{};
};

void count_lds_cycles(const u32* addresses, int lanes, u64 active, int bytes);

}  // namespace gpusim
