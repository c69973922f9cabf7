// Shares work among OpenMP threads.
#pragma once

#include <functional>

#include "device/vocabulary.h"

namespace splitfft::cpu {

// At most what omp_get_max_threads() allows the caller.
int available_threads();

// One thread's part of a range.
struct Share {
    Index thread, begin, end;
};

void share_in_team(Index count, Index threads, const std::function<void(Share)>& body);

// Calls body(Share) for even parts of [0, count) on at most so many threads, and passes on an exception of theirs.
template <class Body>
void share_out(Index count, Index threads, const Body& body) {
    threads == 1 ? body(Share{0, 0, count}) : share_in_team(count, threads, std::cref(body));
}

}  // namespace splitfft::cpu
