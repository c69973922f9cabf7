// What a test can ask of the simulator, beyond the HIP and CUDA interfaces.
#pragma once

#include <cstdint>

struct gpusim_counters {
    std::uint64_t launches;
    std::uint64_t dram_bytes;        // distinct 64-byte lines read, plus those written, summed over launches
    std::uint64_t request_bytes;     // 64-byte lines touched, summed over wave instructions
    std::uint64_t alu_instructions;  // wave instructions of the vector ALUs
    std::uint64_t lds_cycles;        // cycles of one compute unit's LDS, bank conflicts included
    std::uint64_t scratch_bytes;     // private memory traffic: spills and indexed arrays
    std::uint64_t spill_bytes;       // NVIDIA: what ptxas spills for a thread, summed over launches; not in the model
    std::uint64_t lds_races;         // LDS accesses by two waves, one a write, with no barrier between
    std::uint64_t lds_overruns;      // LDS accesses past the workgroup's share: dropped on AMD, fatal on NVIDIA
    std::uint64_t code_bytes;        // size of the code objects loaded
    std::uint64_t device_bytes;      // device memory now allocated; not reset
    std::uint64_t fewest_waves;      // lowest occupancy of any launch, in waves a compute unit
    double model_bytes;              // modelled time, as the bytes a copy would move in it: see docs/simulator.md
    double own_seconds;              // host time spent inside the simulator
};

extern "C" {

// What has been counted since the last call.
[[gnu::visibility("default")]] gpusim_counters gpusim_take_counters();

// Lets so many allocations, module loads and launches succeed, and fails the next one; -1 fails none.
// Returns what was left of the previous count, which is -1 once its failure has happened.
[[gnu::visibility("default")]] int gpusim_fail_after(int calls);
}
