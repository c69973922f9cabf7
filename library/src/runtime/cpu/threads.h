// How many OpenMP threads a piece of work gets.
#pragma once

namespace splitfft::cpu {

// Call this before the first parallel region.
void watch_for_forks();

// At most what omp_get_max_threads() allows the caller. A forked child gets one, since GCC's OpenMP would wait there
// for its parent's threads.
int available_threads();

}  // namespace splitfft::cpu
