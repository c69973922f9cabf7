#include "rtc/shipped_stores.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <filesystem>
#include <sstream>

#include "rtc/linked_libraries.h"
#include "support/build_config.h"
#include "support/environment.h"
#include "support/file_descriptor.h"
#include "support/log.h"
#include "support/shared_library.h"

namespace splitfft {
namespace {

namespace fs = std::filesystem;

// The file is read as data. dlopen would run code from a search path, and crash on a file that was cut short.
std::unique_ptr<KernelStore> read_device_library(const std::string& path) {
    const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "it cannot be read");
    const std::size_t size = lseek(file.get(), 0, SEEK_END);
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start == MAP_FAILED) throw_system_error("it cannot be read");
    const std::shared_ptr<void> mapping(start, [size](void* address) { munmap(address, size); });
    const std::string_view bytes(static_cast<const char*>(start), size);
    return KernelStore::view(bytes.substr(std::min(bytes.find(KernelStore::magic), size)), path, mapping);
}

template <class Open>
void try_to_add(std::vector<StoreOfTarget>& stores, const std::string& target, const std::string& label,
                const Open& open) {
    try {
        stores.push_back({open(), target});
    } catch (const Error& error) {
        log_line(Channel::rtc, fmt::format("{} is not used: {}", label, error.what()));
    }
}

// Returns whether there was such a file.
bool add_file(std::vector<StoreOfTarget>& stores, const std::string& target, const fs::path& path) {
    std::error_code ignored;
    if (!fs::exists(path, ignored)) return false;
    try_to_add(stores, target, path, [&] { return read_store_file(path); });
    return true;
}

std::vector<fs::path> device_library_folders() {
    std::vector<fs::path> folders;
    std::istringstream list(environment("ROCFFT_DEVICE_LIBRARY_PATH"));
    for (std::string folder; std::getline(list, folder, ':');) {
        if (folder.starts_with('/')) {
            folders.emplace_back(folder);
        } else {
            log_line(Channel::rtc, fmt::format("'{}' in ROCFFT_DEVICE_LIBRARY_PATH is not a full path", folder));
        }
    }
    for (const fs::path& folder : library_folders()) folders.push_back(folder);
    return folders;
}

// The NVIDIA targets whose PTX this one can run, nearest first.
std::vector<std::string> ptx_sources(const std::string& target) {
    if (!target.starts_with("sm_")) return {};
    std::vector<std::string> sources{target};
    for (const build_config::KnownTarget& known : build_config::known_targets) {
        const std::string name(known.name);
        if (name.starts_with("sm_") && std::stoi(name.substr(3)) < std::stoi(target.substr(3))) {
            sources.insert(sources.begin() + 1, name);
        }
    }
    return sources;
}

}  // namespace

std::string ptx_target(const std::string& target) { return "compute_" + target.substr(3); }

std::unique_ptr<KernelStore> read_store_file(const std::string& path) {
    return path.ends_with(".so") ? read_device_library(path) : KernelStore::read_file(path);
}

std::vector<StoreOfTarget> open_device_libraries(const std::string& target) {
    std::vector<StoreOfTarget> stores;
    const std::vector<fs::path> folders = device_library_folders();
    const auto add = [&](const std::string& built_for, const std::string& stored_under) {
        const std::string name = fmt::format("librocfft-device-{}.so", built_for);
        for (const LinkedLibrary& linked : linked_libraries()) {
            if (linked.target != built_for) continue;
            std::size_t size = 0;
            const char* image = linked.image(&size);
            try_to_add(stores, stored_under, name, [&] { return KernelStore::view({image, size}, name); });
        }
        for (const fs::path& folder : folders) add_file(stores, stored_under, folder / name);
    };
    add(target, target);
    for (const std::string& source : ptx_sources(target)) add(source, ptx_target(source));
    if (stores.empty()) log_line(Channel::rtc, "there is no device library for " + target);
    return stores;
}

std::vector<StoreOfTarget> open_system_caches(const std::string& target) {
    std::vector<StoreOfTarget> stores;
    const fs::path chosen = environment("ROCFFT_RTC_SYS_CACHE_PATH");
    std::error_code ignored;
    bool found = false;
    if (chosen.empty() || fs::is_directory(chosen, ignored)) {
        for (const fs::path& folder : chosen.empty() ? library_folders() : std::vector{chosen}) {
            for (const std::string& name :
                 {"rocfft_kernel_cache_" + target + ".db", std::string("rocfft_kernel_cache.db")}) {
                found |= add_file(stores, target, folder / name);
                found |= add_file(stores, target, folder / "rocfft" / name);
            }
        }
    } else {
        found = add_file(stores, target, chosen);
    }
    if (!found) log_line(Channel::rtc, "there is no system cache for " + target);
    return stores;
}

}  // namespace splitfft
