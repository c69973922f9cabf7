// A mutex that a forked child never inherits locked, for data that the child goes on using.
#pragma once

#include <pthread.h>

#include <mutex>

namespace splitfft {

// One for each Owner. A fork waits for it, so take no other lock while holding it.
template <typename Owner>
std::mutex& fork_safe_mutex() {
    static std::mutex mutex;
    constexpr auto unlock = [] { mutex.unlock(); };
    [[maybe_unused]] static const int registered = pthread_atfork([] { mutex.lock(); }, unlock, unlock);
    return mutex;
}

}  // namespace splitfft
