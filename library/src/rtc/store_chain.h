// The process's stores, in the order in which they are searched: device libraries, system caches, the user cache.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "rtc/kernel_source.h"

namespace splitfft {

// Offers each stored copy of the kernel's code to `accept` until it takes one. A store that fails is a logged miss.
bool find_stored_kernel(const std::string& target, const KernelSource& kernel,
                        const std::function<bool(const std::string& code)>& accept);

// Failure is only logged.
void add_to_user_cache(const std::string& target, const KernelSource& kernel, const std::string& code);

std::string serialize_user_cache();
// All or nothing.
void merge_into_user_cache(std::string_view image);

// They open again when they are needed. A user cache in memory is lost.
void close_stores();

}  // namespace splitfft
