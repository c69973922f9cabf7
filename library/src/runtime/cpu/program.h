// A pass as the CPU runs it: for each tile a load, a list of kernel calls, and a store.
#pragma once

#include <optional>
#include <vector>

#include "runtime/cpu/step.h"
#include "runtime/cpu/transfer.h"

namespace splitfft::cpu {

struct PassMemory {
    Memory in, out;
    const void* filter = nullptr;
    Index repeat = 0;
};

class Program {
  public:
    Program(const Work& work, const Target& target, const Kernels& kernels);

    Index tiles() const { return tiles_; }
    std::size_t tile_bytes() const { return tile_bytes_; }
    void run(const PassMemory& memory, Index first_tile, Index end_tile, std::byte* tile) const;

  private:
    // Loaded beside the line, as the constants of one step.
    struct Filter {
        const Step* step;
        Transfer load;
        Constants table;
        Index advance;
        Slot start;
    };

    Tiling tiling_;
    Index tiles_;
    std::size_t tile_bytes_ = 0;
    std::optional<Transfer> load_, store_;
    std::vector<Step> steps_;
    std::optional<Filter> filter_;
};

}  // namespace splitfft::cpu
