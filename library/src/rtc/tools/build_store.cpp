#include "rtc/tools/build_store.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdio>
#include <future>

#include "rtc/compile.h"
#include "rtc/find_compiler.h"
#include "rtc/helper_pool.h"
#include "rtc/tools/progress.h"

namespace splitfft {
namespace {

Compiler working_compiler(const std::string& gpu) {
    if (gpu.starts_with("sm_")) return find_nvrtc();
    const KernelSource trial = kernel_source({"an empty kernel", "__attribute__((global)) void empty() {}"});
    try {
        compile(find_hiprtc(), gpu, trial);
        return find_hiprtc();
    } catch (const CompileError& error) {
        fmt::print(stderr, "{}\n{}: trying clang\n", error.what(), gpu);
        return find_clang();
    }
}

// The build cache only saves time, so its faults do not stop a build.
template <class Body>
void tolerating(const KernelStore& cache, const Body& body) {
    try {
        body();
    } catch (const Error& error) {
        fmt::print(stderr, "warning: {}: {}\n", cache.label(), error.what());
    }
}

void look_up(const WantedKernel& wanted, const KernelStore& cache, StoredKernel& found) {
    tolerating(cache, [&] {
        for (StoredKernel& kernel : cache.named(wanted.target, wanted.source.name)) {
            if (kernel.key == wanted.source.key && kernel.is_intact()) found = std::move(kernel);
        }
    });
}

// Stops starting new jobs after the first that throws.
template <class Job>
void in_parallel(std::size_t count, const Job& job) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t i = next++; i < count; i = next++) job(i);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(helper_limit(), count));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
}

}  // namespace

std::vector<StoredKernel> build_kernels(const std::string& gpu, const std::vector<WantedKernel>& wanted,
                                        KernelStore& build_cache) {
    std::vector<StoredKernel> kernels(wanted.size());
    std::vector<std::size_t> missing;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        look_up(wanted[i], build_cache, kernels[i]);
        if (kernels[i].packed.empty()) missing.push_back(i);
    }
    fmt::print("{}: {} kernels, {} to compile\n", gpu, wanted.size(), missing.size());
    std::fflush(stdout);
    if (missing.empty()) return kernels;

    const Compiler compiler = working_compiler(gpu);
    Progress progress(gpu, missing.size());
    in_parallel(missing.size(), [&](std::size_t job) {
        const auto& [target, source] = wanted[missing[job]];
        StoredKernel& kernel = kernels[missing[job]];
        kernel = pack_kernel(target, source, compile(compiler, target, source), Compression::tight);
        tolerating(build_cache, [&] { build_cache.add({kernel}); });
        progress.advance();
    });
    return kernels;
}

}  // namespace splitfft
