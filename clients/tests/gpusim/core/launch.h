// A launch's shape, and the model that turns its counts into a time.
#pragma once

#include <string>
#include <vector>

#include "core/system.h"

namespace gpusim {

using Extent = std::array<u32, 3>;

struct Launch {
    Extent grid, block;
    u32 dynamic_lds;
    std::vector<u8> arguments;

    u32 threads() const { return block[0] * block[1] * block[2]; }
};

Extent unflatten(u64 index, const Extent& extent);
// Shuffled, to show up kernels whose workgroups depend on each other.
std::vector<Extent> workgroup_order(const Extent& grid);

struct Rates {
    double dram_bytes, cycles;           // a second, for the whole GPU
    double request_bytes, instructions;  // a cycle, for one compute unit
};

struct Resources {
    u32 lds_bytes, registers, waves_per_unit;
};

// Calls `run`, and adds the modelled time of what it counted.
void model_launch(const std::string& kernel, const Launch& launch, const Resources& resources, const Rates& rates,
                  const std::function<void()>& run);

}  // namespace gpusim
