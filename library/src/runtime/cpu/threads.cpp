#include "runtime/cpu/threads.h"

#include <omp.h>
#include <pthread.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <exception>

namespace splitfft::cpu {

// ThreadSanitizer cannot see how OpenMP orders its threads, so it is told. These are null in a program without it.
[[gnu::weak]] void tsan_release(const void* event) asm("__tsan_release");
[[gnu::weak]] void tsan_acquire(const void* event) asm("__tsan_acquire");

namespace {

// In the child of a fork, GCC's OpenMP would wait for the threads that it had in the parent. The program may have
// started those itself, so we watch from the time that the library is loaded.
std::atomic<bool> parent_has_threads = false, has_lost_threads = false;

void count_threads() {
    struct stat folder{};
    parent_has_threads = stat("/proc/self/task", &folder) != 0 || folder.st_nlink != 3;  // two, and one for each
}

[[gnu::constructor]] void watch_for_forks() {
    pthread_atfork(count_threads, nullptr, [] { has_lost_threads = has_lost_threads || parent_has_threads; });
}

// Not sanitized itself, because a thread reads where the shared variables are before it can say that it has started.
[[gnu::no_sanitize_thread]] void on_whole_team(Index rounds, const std::function<void(Index)>& body) {
    // All threads round and flush as the caller does, so that the bits do not depend on who computes them.
    std::fenv_t callers;
    std::fegetenv(&callers);
    char starts[2] = {};  // of even and odd rounds
    if (tsan_release != nullptr) tsan_release(&starts[0]);
#pragma omp parallel firstprivate(rounds)
    {
        std::fenv_t own;
        std::fegetenv(&own);
        std::fesetenv(&callers);
        for (Index round = 0; round < rounds; ++round) {
            if (tsan_acquire != nullptr) tsan_acquire(&starts[round % 2]);
            body(round);
            if (tsan_release != nullptr) tsan_release(&starts[(round + 1) % 2]);
            if (round + 1 == rounds) break;
#pragma omp barrier
        }
        std::fesetenv(&own);
    }
    if (tsan_acquire != nullptr) tsan_acquire(&starts[rounds % 2]);
}

}  // namespace

int available_threads() {
    const bool may_start_team = !has_lost_threads && omp_get_active_level() < omp_get_max_active_levels();
    return may_start_team ? omp_get_max_threads() : 1;
}

void share_out(Index rounds, Index threads, const std::function<void(Share)>& body) {
    if (threads == 1) {
        for (Index round = 0; round < rounds; ++round) body({round, 0, 1});
        return;
    }
    std::atomic_flag has_failed;
    std::exception_ptr failure;
    const auto do_share = [&](Index round) {
        const Share share{round, omp_get_thread_num(), std::min<Index>(threads, omp_get_num_threads())};
        try {
            if (share.thread < share.threads) body(share);
        } catch (...) {
            if (!has_failed.test_and_set()) failure = std::current_exception();
        }
    };
    // Even if fewer are needed, since GCC's OpenMP ends the threads that a smaller team leaves out.
    on_whole_team(rounds, std::cref(do_share));
    if (failure) std::rethrow_exception(failure);
}

}  // namespace splitfft::cpu
