#include "rtc/tools/default_kernels.h"

#include <set>

#include "api/translate.h"
#include "rtc/shipped_stores.h"
#include "runtime/gpu/program.h"
#include "tuning/tuning.h"

namespace splitfft {
namespace {

using Lengths = std::vector<std::size_t>;

// The numbers in [least, most] that are `factor` times a product of those primes.
Lengths smooth(const Lengths& primes, std::size_t least, std::size_t most, std::size_t factor = 1) {
    Lengths lengths{factor};
    for (const std::size_t prime : primes) {
        for (std::size_t i = 0; i < lengths.size(); ++i) {
            if (lengths[i] * prime <= most) lengths.push_back(lengths[i] * prime);
        }
    }
    std::erase_if(lengths, [&](std::size_t length) { return length < least; });
    return lengths;
}

enum class Data { complex, real };
enum class Layout { packed, planar, interleaved_batch };

// Transforms whose sides all have the same length.
struct Family {
    Data data;
    std::vector<rocfft_precision> precisions;
    std::size_t rank;
    Lengths lengths;
    Layout layout = Layout::packed;
};

constexpr rocfft_precision f16 = rocfft_precision_half, f32 = rocfft_precision_single, f64 = rocfft_precision_double;

// Both lists are sized for two cores: 45 s for a device library, and 4 minutes for a cache.
std::vector<Family> most_used() {
    return {
        {Data::complex, {f32, f64}, 1, smooth({2}, 4, 1 << 21)},
        {Data::real, {f32}, 1, smooth({2}, 16, 1 << 21)},
        {Data::complex, {f32}, 2, smooth({2}, 16, 4096)},
    };
}

std::vector<Family> less_used() {
    return {
        {Data::real, {f64}, 1, smooth({2}, 16, 1 << 21)},
        {Data::complex, {f64}, 2, smooth({2}, 16, 4096)},
        {Data::real, {f32, f64}, 2, smooth({2}, 16, 4096)},
        {Data::complex, {f32, f64}, 3, smooth({2}, 16, 512)},
        {Data::real, {f32, f64}, 3, smooth({2}, 16, 512)},
        {Data::complex, {f16}, 1, smooth({2}, 16, 16384)},
        {Data::complex, {f32, f64}, 1, smooth({2}, 16, 4096), Layout::planar},
        {Data::complex, {f32, f64}, 1, smooth({2}, 16, 4096), Layout::interleaved_batch},

        {Data::complex, {f32, f64}, 1, smooth({2}, 6, 1 << 16, 3)},
        {Data::complex, {f32, f64}, 1, smooth({10}, 10, 1'000'000)},
        {Data::complex, {f32}, 1, smooth({2, 3, 5}, 2, 8192)},
        {Data::complex, {f64}, 1, smooth({2, 3, 5}, 2, 4096)},
        {Data::real, {f32}, 1, smooth({2, 3, 5}, 32, 2048)},
        // The grids of electronic structure and of molecular dynamics.
        {Data::complex, {f64}, 3, smooth({2, 3, 5}, 8, 128, 2)},
        {Data::real, {f32}, 3, smooth({2, 3, 5}, 32, 128)},
    };
}

rocfft_plan_description_t described(Layout layout, std::size_t batch) {
    rocfft_plan_description_t description;
    if (layout == Layout::planar) description.in.type = rocfft_array_type_complex_planar;
    if (layout == Layout::interleaved_batch) description.in = {.strides = {batch}, .distance = 1};
    description.out = description.in;
    return description;
}

void add_problems(const Family& family, rocfft_precision precision, std::size_t length,
                  std::vector<Problem>& problems) {
    // A complex inverse has the forward transform's kernels.
    const auto types = family.data == Data::complex
                           ? std::vector{rocfft_transform_type_complex_forward}
                           : std::vector{rocfft_transform_type_real_forward, rocfft_transform_type_real_inverse};
    const Lengths lengths(family.rank, length);
    for (const rocfft_transform_type type : types) {
        for (const rocfft_result_placement placement : {rocfft_placement_notinplace, rocfft_placement_inplace}) {
            // A lone transform may have kernels of its own, but few run a lone short one on a GPU.
            for (const std::size_t batch : {1, 1024}) {
                if (batch == 1 && family.rank == 1 && length < 256) continue;
                problems.push_back(
                    plain_problem(placement, type, precision, lengths, batch, described(family.layout, batch)));
            }
        }
    }
}

std::vector<Problem> problems_of(const std::vector<Family>& families) {
    std::vector<Problem> problems;
    for (const Family& family : families) {
        for (const rocfft_precision precision : family.precisions) {
            for (const std::size_t length : family.lengths) add_problems(family, precision, length, problems);
        }
    }
    return problems;
}

}  // namespace

std::vector<WantedKernel> kernels_of(const std::vector<Problem>& problems, const Target& target) {
    std::vector<WantedKernel> kernels;
    std::set<std::string> seen;
    for (const Problem& problem : problems) {
        for (KernelSource& source : kernel_sources(make_tuned_plan(problem, target))) {
            if (seen.insert(source.key).second) kernels.push_back({target.name, std::move(source)});
        }
    }
    return kernels;
}

std::vector<WantedKernel> device_library_kernels(const Target& target) {
    // The slowest to compile come first, so that all jobs end together.
    std::vector<WantedKernel> kernels;
    for (const KernelSpec& spec : any_length_kernels(target)) {
        kernels.push_back({target.name, kernel_source(spec)});
        if (target.backend == Backend::cuda) kernels.push_back({ptx_target(target.name), kernel_source(spec)});
    }
    for (WantedKernel& kernel : kernels_of(problems_of(most_used()), target)) kernels.push_back(std::move(kernel));
    return kernels;
}

std::vector<WantedKernel> default_cache_kernels(const Target& target) {
    std::set<std::string> in_library;
    for (const WantedKernel& kernel : device_library_kernels(target)) in_library.insert(kernel.source.key);
    std::vector<WantedKernel> kernels = kernels_of(problems_of(less_used()), target);
    std::erase_if(kernels, [&](const WantedKernel& kernel) { return in_library.contains(kernel.source.key); });
    return kernels;
}

}  // namespace splitfft
