// Shares work among OpenMP threads.
#pragma once

#include <functional>

#include "device/vocabulary.h"

namespace splitfft::cpu {

// At most what omp_get_max_threads() allows the caller.
int available_threads();

// One thread's part of a round.
struct Share {
    Index round, thread, threads;

    Index begin(Index count) const { return count * thread / threads; }
    Index end(Index count) const { return count * (thread + 1) / threads; }
};

// Calls the body on at most so many threads, each round after all have finished the one before. An exception from any
// of them reaches the caller.
void share_out(Index rounds, Index threads, const std::function<void(Share)>& body);

}  // namespace splitfft::cpu
