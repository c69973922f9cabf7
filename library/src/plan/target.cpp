#include "plan/target.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "support/error.h"

namespace splitfft {
namespace {

// A compute unit is what one block runs on: on RDNA, a pair of what AMD counts as compute units.
struct Family {
    std::string_view prefix;
    int lanes, shared_kib, unit_shared_kib, unit_registers_kib, unit_threads, largest_cluster, cache_mib;
    double unit_bytes_a_cycle, f32_a_cycle, f64_a_cycle;
};

// The first prefix that matches counts, so the last of each vendor serves processors that came after this list.
constexpr std::array families{
    Family{"gfx8", 64, 64, 64, 256, 2560, 1, 2, 5.5, 64, 4},
    Family{"gfx900", 64, 64, 64, 256, 2560, 1, 4, 4.5, 64, 4},
    Family{"gfx90a", 64, 64, 64, 512, 2048, 1, 8, 7, 90, 64},
    Family{"gfx90", 64, 64, 64, 256, 2560, 1, 4, 7, 64, 32},
    Family{"gfx950", 64, 160, 160, 512, 2048, 1, 256, 11, 90, 64},
    Family{"gfx9", 64, 64, 64, 512, 2048, 1, 256, 7, 90, 64},
    Family{"gfx10", 32, 64, 128, 512, 2048, 1, 64, 6, 128, 8},
    Family{"gfx1100", 32, 64, 128, 768, 2048, 1, 96, 8, 160, 4},
    Family{"gfx1101", 32, 64, 128, 768, 2048, 1, 64, 8, 160, 4},
    Family{"gfx", 32, 64, 128, 512, 2048, 1, 32, 7, 160, 4},
    Family{"sm_5", 32, 48, 64, 256, 2048, 1, 2, 10, 128, 4},
    Family{"sm_6", 32, 48, 64, 256, 2048, 1, 3, 10, 128, 4},
    Family{"sm_70", 32, 96, 96, 256, 2048, 1, 6, 7.5, 64, 32},
    Family{"sm_7", 32, 64, 64, 256, 1024, 1, 4, 5, 64, 2},
    Family{"sm_80", 32, 163, 164, 256, 2048, 1, 40, 10, 64, 32},
    Family{"sm_8", 32, 99, 100, 256, 1536, 1, 6, 5, 128, 2},
    Family{"sm_90", 32, 227, 228, 256, 2048, 8, 50, 13, 128, 64},
    Family{"sm_100", 32, 227, 228, 256, 2048, 8, 126, 24, 128, 64},
    Family{"sm_103", 32, 227, 228, 256, 2048, 8, 126, 24, 128, 2},
    Family{"sm_", 32, 99, 100, 256, 1536, 1, 64, 4.5, 128, 2},
};

bool is_processor_name(std::string_view name) {
    const auto is_hex = [](unsigned char c) { return std::isxdigit(c) != 0 && std::isupper(c) == 0; };
    return name.size() >= 5 && name.size() <= 7 && std::isdigit(static_cast<unsigned char>(name[3])) != 0 &&
           std::ranges::all_of(name.substr(3), is_hex);
}

}  // namespace

Target gpu_target(std::string_view full_name) {
    const std::string name(full_name.substr(0, full_name.find(':')));
    const auto* family = std::ranges::find_if(families, [&](const Family& f) { return name.starts_with(f.prefix); });
    if (family == families.end() || !is_processor_name(name))
        throw Error("\"" + name + "\" is not a GPU target such as gfx90a or sm_90.", rocfft_status_invalid_arg_value);
    constexpr int kib = 1024;
    return {.name = name,
            .backend = name.starts_with("gfx") ? Backend::hip : Backend::cuda,
            .lanes = family->lanes,
            .cache_bytes = Index{family->cache_mib} * kib * kib,
            .shared_bytes = family->shared_kib * kib,
            .unit_shared_bytes = family->unit_shared_kib * kib,
            .unit_registers = family->unit_registers_kib * kib / 4,
            .unit_threads = family->unit_threads,
            .largest_cluster = family->largest_cluster,
            .unit_bytes_a_cycle = family->unit_bytes_a_cycle,
            .f32_a_cycle = family->f32_a_cycle,
            .f64_a_cycle = family->f64_a_cycle};
}

}  // namespace splitfft
