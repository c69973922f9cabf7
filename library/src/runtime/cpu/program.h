// A pass as the CPU runs it: for each tile a load, a list of kernel calls, and a store.
#pragma once

#include <optional>
#include <vector>

#include "runtime/cpu/prefetch.h"
#include "runtime/cpu/step.h"
#include "runtime/cpu/transfer.h"

namespace splitfft::cpu {

struct PassMemory {
    Memory in, out;
    const void* filter = nullptr;
    Index repeat = 0;

    bool has_callback() const { return in.callback->function != nullptr || out.callback->function != nullptr; }
};

class Program {
  public:
    Program(const Work& work, const Target& target, const Kernels& kernels, Fetches fetches);
    // Its parts point into each other.
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    Index tiles() const { return tiles_; }
    std::size_t tile_bytes() const { return std::size_t{group_bytes_} * tiling_.shape().groups; }
    void run(const PassMemory& memory, Index first_tile, Index end_tile, std::byte* tile) const;

  private:
    struct Call {
        std::array<Arithmetic, 2> kernels;  // [1] also loads or stores, if it is the first or the last and can
        Operands operands;
        const Step* step;
    };
    // Loaded beside the line, as the constants of one step.
    struct Filter {
        Transfer load;
        Constants table;
        Slot start;
    };

    void lower();
    void pack_rows();
    void make_calls();
    void find_short_rows(bool is_beyond_cache);
    void run_tile(const PassMemory& memory, const Place& place, std::byte* tile, Lookahead* lookaheads) const;

    OneLine pass_;
    const Work& work_ = pass_.work;
    const Kernels& kernels_;
    Tiling tiling_;
    Index tiles_;
    Place first_place_ = tiling_.place(0);
    Slot group_bytes_ = 0;
    std::optional<Transfer> load_, store_;
    std::optional<Filter> filter_;
    std::vector<Step> steps_;
    std::vector<Call> calls_;
    std::optional<Transfer::Columns> direct_load_, direct_store_;
    ShortRows short_rows_;  // if it has a kernel, that does all the work on whole groups
    int packed_lanes_ = 0;  // of the tiles that are packed
    std::array<Prefetcher, 2> prefetchers_;
    Index prefetch_blocks_ = 0;  // of both
};

}  // namespace splitfft::cpu
