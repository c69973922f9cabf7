#include "runtime/cpu/threads.h"

#include <omp.h>
#include <pthread.h>

#include <atomic>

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

}  // namespace splitfft::cpu
