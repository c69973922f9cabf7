#include "rtc/store_chain.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "rtc/shipped_stores.h"
#include "support/environment.h"
#include "support/log.h"
#include "support/per_process.h"

namespace splitfft {
namespace {

constexpr long long memory_cache_bytes = 16 << 20;

struct UserCache {
    std::shared_ptr<KernelStore> store;
    bool in_memory = false;

    void add(const std::vector<StoredKernel>& kernels) const {
        store->add(kernels);
        if (in_memory) store->shrink_to(memory_cache_bytes);
    }
};

UserCache open_user_cache(const std::string& path) {
    if (!path.empty() && path != ":memory:" && path != "/dev/null") {
        try {
            return {KernelStore::share_file(path), false};
        } catch (const Error& error) {
            log_line(Channel::rtc, fmt::format("{} is not used: {}; caching in memory", path, error.what()));
        }
    }
    return {KernelStore::in_memory(), true};
}

class Stores {
  public:
    std::vector<StoreOfTarget> chain(const std::string& target) {
        const bool with_caches = environment("ROCFFT_RTC_CACHE_READ_DISABLE").empty();
        std::vector<StoreOfTarget> chain;
        const auto append = [&](Shipped& opened, auto* open) {
            const std::lock_guard lock(mutex_);
            if (!opened.contains(target)) opened[target] = open(target);
            chain.insert(chain.end(), opened[target].begin(), opened[target].end());
        };
        append(device_libraries_, open_device_libraries);
        if (with_caches) {
            append(system_caches_, open_system_caches);
            chain.push_back({user_cache().store, target});
        }
        return chain;
    }

    UserCache user_cache() {
        const std::string path = environment("ROCFFT_RTC_CACHE_PATH");
        const std::lock_guard lock(mutex_);
        if (!user_cache_.store || path != user_path_) user_cache_ = open_user_cache(path);
        user_path_ = path;
        return user_cache_;
    }

    void close() {
        const std::lock_guard lock(mutex_);
        device_libraries_.clear();
        system_caches_.clear();
        user_cache_ = {};
    }

  private:
    using Shipped = std::map<std::string, std::vector<StoreOfTarget>>;

    std::mutex mutex_;
    Shipped device_libraries_, system_caches_;
    UserCache user_cache_;
    std::string user_path_;
};

void log_about(const KernelSource& kernel, const KernelStore& store, std::string_view event) {
    if (is_logging(Channel::rtc)) log_line(Channel::rtc, fmt::format("{}: {}: {}", kernel.name, store.label(), event));
}

std::optional<std::string> code_in(const StoreOfTarget& place, const KernelSource& kernel) {
    try {
        const std::vector<StoredKernel> versions = place.store->named(place.target, kernel.name);
        for (const StoredKernel& version : versions) {
            if (version.key == kernel.key && version.target == place.target) return version.code();
        }
        if (!versions.empty()) log_about(kernel, *place.store, "it holds another version of the kernel");
    } catch (const Error& error) {
        log_about(kernel, *place.store, error.what());
    }
    return std::nullopt;
}

}  // namespace

bool find_stored_kernel(const std::string& target, const KernelSource& kernel,
                        const std::function<bool(const std::string& code)>& accept) {
    return std::ranges::any_of(per_process<Stores>().chain(target), [&](const StoreOfTarget& place) {
        const std::optional<std::string> code = code_in(place, kernel);
        if (code) log_about(kernel, *place.store, "found");
        return code && accept(*code);
    });
}

void add_to_user_cache(const std::string& target, const KernelSource& kernel, const std::string& code) {
    if (!environment("ROCFFT_RTC_CACHE_WRITE_DISABLE").empty()) return;
    const UserCache cache = per_process<Stores>().user_cache();
    try {
        cache.add({pack_kernel(target, kernel, code, Compression::quick)});
    } catch (const Error& error) {
        log_about(kernel, *cache.store, fmt::format("not stored: {}", error.what()));
    }
}

std::string serialize_user_cache() {
    // A fresh store has no free pages, and none of the file's damage.
    std::vector<StoredKernel> kernels = per_process<Stores>().user_cache().store->all();
    std::erase_if(kernels, [](const StoredKernel& kernel) { return !kernel.is_intact(); });
    const auto copy = KernelStore::in_memory();
    copy->add(kernels);
    return copy->image();
}

void merge_into_user_cache(std::string_view image) {
    try {
        const std::vector<StoredKernel> kernels = KernelStore::view(image, "the buffer")->all();
        if (!std::ranges::all_of(kernels, &StoredKernel::is_intact)) throw Error("a kernel in it is damaged");
        per_process<Stores>().user_cache().add(kernels);
    } catch (const Error& error) {
        throw Error(fmt::format("the buffer cannot be merged into the cache: {}", error.what()));
    }
}

void close_stores() { per_process<Stores>().close(); }

}  // namespace splitfft
