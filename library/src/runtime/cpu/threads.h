// Shares work among OpenMP threads.
#pragma once

#include <functional>

#include "device/vocabulary.h"

namespace splitfft::cpu {

// Call this before the first parallel region.
void watch_for_forks();

// At most what omp_get_max_threads() allows the caller. A forked child gets one, since GCC's OpenMP would wait there
// for its parent's threads.
int available_threads();

// One thread's part of a range.
struct Share {
    Index thread = 0, threads = 1;  // that work; the rest of the team have empty parts

    Index begin(Index count) const { return boundary(thread, count); }
    Index end(Index count) const { return boundary(thread + 1, count); }
    void wait_for_all() const {
        if (threads == 1) return;
#pragma omp barrier
    }

  private:
    Index boundary(Index part, Index count) const {
        return part == 0 ? 0 : part >= threads ? count : count * part / threads;
    }
};

void in_team(Index threads, const std::function<void(Share)>& body);

// Calls body(Share) on this thread alone, or on each of a team.
template <class Body>
void in_parallel(Index threads, const Body& body) {
    threads == 1 ? body(Share{}) : in_team(threads, std::cref(body));
}

}  // namespace splitfft::cpu
