#include "plan/cpu/cost.h"

#include "plan/cpu/tile_shape.h"

namespace splitfft {
namespace {

// For each byte, beyond what it costs in the core's own cache.
constexpr double memory_cycles = 1.0 / 24;
// No pass does less than load and store a vector.
constexpr double least_cycles = 1.0 / 48;

}  // namespace

std::optional<double> cpu_cost(const Work& work, const Target& target, bool in_cache) {
    const std::optional<cpu::OneLine> line = cpu::as_one_line(work);
    if (!line) return std::nullopt;
    const double cycles = cpu::choose_tile_shape(*line, target).cycles;
    return in_cache ? cycles : cycles + memory_cycles * (bytes_loaded(work) + bytes_stored(work));
}

double cpu_chunk_traffic(double bytes, std::size_t passes, const Target& target) {
    // A chunk that outgrows the core's cache is still nearer than memory.
    const double share_of_later_passes = bytes > static_cast<double>(target.cache_bytes) ? 0.75 : 0;
    return memory_cycles * bytes * (1 + share_of_later_passes * static_cast<double>(passes - 1));
}

double cpu_least_cost(double bytes, bool in_cache) { return bytes * (least_cycles + (in_cache ? 0 : memory_cycles)); }

}  // namespace splitfft
