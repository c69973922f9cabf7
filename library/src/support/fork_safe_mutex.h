// A mutex that a forked child never inherits locked, for data that the child goes on using.
#pragma once

#include <pthread.h>

#include <mutex>

namespace splitfft {

// There is one for each Owner. A fork waits for it, so take no other lock while holding it.
template <typename Owner>
class ForkSafeMutex {
  public:
    static std::mutex& get() { return static_cast<void>(registered_), mutex_; }

  private:
    static void lock() { mutex_.lock(); }
    static void unlock() { mutex_.unlock(); }

    static constinit inline std::mutex mutex_;
    // At load time: a local static's guard is itself a lock that a child could inherit.
    static inline const int registered_ = pthread_atfork(lock, unlock, unlock);
};

}  // namespace splitfft
