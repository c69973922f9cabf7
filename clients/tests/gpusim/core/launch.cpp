#include "core/launch.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "core/memory.h"

namespace gpusim {

Extent unflatten(u64 index, const Extent& extent) {
    return {u32(index % extent[0]), u32(index / extent[0] % extent[1]), u32(index / extent[0] / extent[1])};
}

std::vector<Extent> workgroup_order(const Extent& grid) {
    std::vector<Extent> order(u64{grid[0]} * grid[1] * grid[2]);
    for (u64 i = 0; i < order.size(); ++i) order[i] = unflatten(i, grid);
    std::ranges::shuffle(order, std::mt19937(1));
    return order;
}

void model_launch(const std::string& kernel, const Launch& launch, const Resources& resources, const Rates& rates,
                  const std::function<void()>& run) {
    maybe_fail();
    forget_touched_lines();
    const gpusim_counters before = counters;
    run();
    const auto added = [&](u64 gpusim_counters::* count) { return counters.*count - before.*count; };
    const u64 scratch = added(&gpusim_counters::scratch_bytes);
    const double dram = double(added(&gpusim_counters::dram_bytes) + scratch) / rates.dram_bytes;
    const double requests =
        double(added(&gpusim_counters::request_bytes) + scratch) / rates.request_bytes / rates.cycles;
    const double alu = double(added(&gpusim_counters::alu_instructions)) / rates.instructions / rates.cycles;
    const double lds = double(added(&gpusim_counters::lds_cycles)) / rates.cycles;
    counters.model_bytes += std::max({dram, requests, alu, lds}) * rates.dram_bytes;
    if (counters.launches++ == 0 || resources.waves_per_unit < counters.fewest_waves)
        counters.fewest_waves = resources.waves_per_unit;
    if (std::getenv("GPUSIM_TRACE"))
        std::fprintf(stderr,
                     "gpusim: %s\n  grid %u,%u,%u block %u lds %u registers %u waves/cu %u scratch %" PRIu64
                     " races %" PRIu64 " | us: dram %.2f requests %.2f alu %.2f lds %.2f\n",
                     kernel.c_str(), launch.grid[0], launch.grid[1], launch.grid[2], launch.threads(),
                     resources.lds_bytes, resources.registers, resources.waves_per_unit, scratch,
                     added(&gpusim_counters::lds_races), dram * 1e6, requests * 1e6, alu * 1e6, lds * 1e6);
}

}  // namespace gpusim
