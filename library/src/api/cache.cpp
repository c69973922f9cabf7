// rocfft_cache_*: copies of the user cache that a program can keep or pass to other processes.
#include <cstdlib>
#include <cstring>
#include <new>

#include "api/guard.h"
#include "rtc/store_chain.h"

using namespace splitfft;

rocfft_status rocfft_cache_serialize(void** buffer, size_t* buffer_len_bytes) {
    return guard(__func__, [&] {
        required(buffer, "buffer") = nullptr;
        required(buffer_len_bytes, "buffer_len_bytes") = 0;
        const std::string image = serialize_user_cache();
        *buffer = std::malloc(image.size());
        if (*buffer == nullptr) throw std::bad_alloc();
        std::memcpy(*buffer, image.data(), image.size());
        *buffer_len_bytes = image.size();
    });
}

rocfft_status rocfft_cache_buffer_free(void* buffer) {
    std::free(buffer);
    return rocfft_status_success;
}

rocfft_status rocfft_cache_deserialize(const void* buffer, size_t buffer_len_bytes) {
    return guard(__func__, [&] {
        const char& first = required(static_cast<const char*>(buffer), "buffer");
        if (buffer_len_bytes == 0) throw Error("buffer_len_bytes is 0", rocfft_status_invalid_arg_value);
        merge_into_user_cache({&first, buffer_len_bytes});
    });
}
