// A processor as the planner sees it: numbers and capabilities.
#pragma once

#include <string>
#include <string_view>

#include "device/vocabulary.h"

namespace splitfft {

enum class Backend { hip, cuda, cpu };

struct Target {
    std::string name;  // gfx90a, sm_90, cpu
    Backend backend = Backend::cpu;
    int lanes = 1;           // of a wave, or floats in a SIMD vector
    int largest_prime = 31;  // with a butterfly of its own
    Index cache_bytes = 0;   // the cache that chunks should stay in
    // GPUs only.
    int shared_bytes = 0;       // for one block
    int unit_shared_bytes = 0;  // for one compute unit
    int unit_registers = 0;     // 32-bit words
    int unit_threads = 0;
    int largest_cluster = 1;                  // blocks that can reach each other's shared memory
    double unit_bytes_a_cycle = 0;            // one compute unit's share of DRAM bandwidth
    double f32_a_cycle = 0, f64_a_cycle = 0;  // instructions of one thread, for one compute unit
};

// The numbers for a GPU processor name, less any suffixes such as :xnack-. An unlisted one gets its family's.
// Throws Error if the name is not of the form gfxNNN or sm_NN.
Target gpu_target(std::string_view full_name);

}  // namespace splitfft
