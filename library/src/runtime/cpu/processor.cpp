#include "runtime/cpu/processor.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/environment.h"
#include "support/error.h"

namespace splitfft::cpu {
namespace {

// The widest first.
std::vector<const InstructionSet*> supported_instruction_sets() {
    std::vector<const InstructionSet*> sets;
#ifdef SPLITFFT_CPU_AVX
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        sets.push_back(&avx512);
    // Every processor with these two has F16C as well.
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) sets.push_back(&avx2);
#endif
    sets.push_back(&portable);
    return sets;
}

Index core_cache_bytes() {
    constexpr Index least = 256 << 10, most = 2 << 20;
#ifdef _SC_LEVEL2_CACHE_SIZE
    if (const Index reported = sysconf(_SC_LEVEL2_CACHE_SIZE); reported > 0) return std::clamp(reported, least, most);
#endif
    return 2 * least;
}

}  // namespace

const InstructionSet& choose_instruction_set() {
    const std::string asked = environment("ROCFFT_CPU_SIMD");
    std::string names;
    for (const InstructionSet* set : supported_instruction_sets()) {
        if (asked.empty() || asked == set->name) return *set;
        names += (names.empty() ? "" : ", ") + std::string(set->name);
    }
    throw Error(fmt::format("ROCFFT_CPU_SIMD is \"{}\", but this processor offers only: {}.", asked, names));
}

Target target_for(const InstructionSet& instructions) {
    return {.name = "cpu",
            .backend = Backend::cpu,
            .lanes = instructions.f32.lanes,
            .largest_prime = largest_prime,
            .cache_bytes = core_cache_bytes()};
}

}  // namespace splitfft::cpu
