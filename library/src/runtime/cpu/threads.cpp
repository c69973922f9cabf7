#include "runtime/cpu/threads.h"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cfenv>

namespace splitfft::cpu {
namespace {

std::atomic<bool> is_forked_child = false;

}  // namespace

void watch_for_forks() {
    pthread_atfork(nullptr, nullptr, [] { is_forked_child = true; });
}

int available_threads() {
    const bool may_start_team = !is_forked_child && omp_get_active_level() < omp_get_max_active_levels();
    return may_start_team ? omp_get_max_threads() : 1;
}

void in_team(Index threads, const std::function<void(Share)>& body) {
    // All threads round and flush as the caller does, so that the bits do not depend on who computes them.
    std::fenv_t callers;
    std::fegetenv(&callers);
    // Always the whole team, since GCC's OpenMP ends the threads that a smaller one leaves out.
#pragma omp parallel
    {
        std::fenv_t own;
        std::fegetenv(&own);
        std::fesetenv(&callers);
        body({omp_get_thread_num(), std::min<Index>(threads, omp_get_num_threads())});
        std::fesetenv(&own);
    }
}

}  // namespace splitfft::cpu
