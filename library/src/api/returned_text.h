// Text that an entry point returns, which stays valid until the same thread's next call of it.
#pragma once

#include <pthread.h>

#include <string>

namespace splitfft {

// A thread_local string would be gone before the static destructors that may still call.
template <auto EntryPoint>
const char* returned_by(const std::string& text) {
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        pthread_key_create(&made, [](void* kept) { delete static_cast<std::string*>(kept); });
        return made;
    }();
    if (pthread_getspecific(key) == nullptr) pthread_setspecific(key, new std::string);
    return static_cast<std::string*>(pthread_getspecific(key))->assign(text).c_str();
}

}  // namespace splitfft
