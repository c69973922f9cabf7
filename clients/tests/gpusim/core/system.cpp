#include "core/system.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace gpusim {
namespace {

int calls_before_failure = -1;

std::mutex& api_mutex() { return immortal<std::mutex>(); }

const char* setting(const char* name, const char* otherwise) {
    const char* value = std::getenv(name);
    return value ? value : otherwise;
}

}  // namespace

gpusim_counters counters;

const std::string& simulated_arch() {
    static const auto* const arch = new std::string(setting("GPUSIM_ARCH", "gfx90a"));
    return *arch;
}

int device_count(const char* arch_prefix) {
    return simulated_arch().starts_with(arch_prefix) ? std::atoi(setting("GPUSIM_DEVICES", "1")) : 0;
}

bool has_peer_access() { return std::atoi(setting("GPUSIM_PEERS", "1")) != 0; }
bool has_unified_memory() { return std::atoi(setting("GPUSIM_UNIFIED", "0")) != 0; }
bool has_old_hip() { return std::atoi(setting("GPUSIM_OLD_HIP", "0")) != 0; }

int guarded(int on_fault, const std::function<void()>& call) {
    const std::lock_guard lock(api_mutex());
    const auto start = Clock::now();
    int status = 0;
    try {
        call();
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "gpusim: %s\n", fault.what());
        status = on_fault;
    }
    counters.own_seconds += std::chrono::duration<double>(Clock::now() - start).count();
    return status;
}

void maybe_fail() {
    if (calls_before_failure >= 0 && calls_before_failure-- == 0) throw Fault("this call was told to fail");
}

}  // namespace gpusim

gpusim_counters gpusim_take_counters() {
    const std::lock_guard lock(gpusim::api_mutex());
    return std::exchange(gpusim::counters, {.device_bytes = gpusim::counters.device_bytes});
}

int gpusim_fail_after(int calls) {
    const std::lock_guard lock(gpusim::api_mutex());
    return std::exchange(gpusim::calls_before_failure, calls);
}
