// Finds the stores that were installed for a target.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "rtc/kernel_store.h"

namespace splitfft {

struct StoreOfTarget {
    std::shared_ptr<KernelStore> store;
    std::string target;  // to ask it for, which is not the GPU's own where PTX serves
};

// Both are in the order to search, and leave out with a log line what cannot be opened.
std::vector<StoreOfTarget> open_device_libraries(const std::string& target);
std::vector<StoreOfTarget> open_system_caches(const std::string& target);

// A cache file or a device library. Throws Error.
std::unique_ptr<KernelStore> read_store_file(const std::string& path);

// sm_90 gives compute_90, under which its PTX is stored.
std::string ptx_target(const std::string& target);

}  // namespace splitfft
