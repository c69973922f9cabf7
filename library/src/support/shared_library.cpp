#include "support/shared_library.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include <algorithm>
#include <climits>

#include "support/build_config.h"
#include "support/environment.h"
#include "support/error.h"

namespace splitfft {
namespace {

namespace fs = std::filesystem;

// Empty if this code is part of the program itself. Read at load time, before the current folder can change.
const char* const own_path = [] {
    static char marker;
    Dl_info info;
    link_map* map = nullptr;
    dladdr1(&marker, &info, reinterpret_cast<void**>(&map), RTLD_DL_LINKMAP);
    static char path[PATH_MAX];
    std::error_code ignored;
    if (map != nullptr) fs::absolute(map->l_name, ignored).string().copy(path, sizeof path - 1);
    return path;
}();

}  // namespace

SharedLibrary::SharedLibrary(const std::vector<std::string>& candidates) {
    std::string reasons;
    for (const std::string& name : candidates) {
        const bool relative = name.find('/') != std::string::npos && !name.starts_with('/');
        if (!relative) handle_ = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
        if (handle_ != nullptr) return;
        reasons += (reasons.empty() ? "" : "; ") + (relative ? name + " is not a full path" : dlerror());
    }
    throw Error(reasons);
}

fs::path SharedLibrary::path() const {
    link_map* map = nullptr;
    dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map));
    return fs::absolute(map->l_name);
}

fs::path SharedLibrary::file_of(const std::string& symbol) const {
    Dl_info info{};
    std::error_code ignored;
    return dladdr(address_of(symbol, true), &info) != 0 ? fs::canonical(info.dli_fname, ignored) : path();
}

void* SharedLibrary::address_of(const std::string& name, bool required) const {
    void* address = dlsym(handle_, name.c_str());
    if (address == nullptr && required) throw Error(fmt::format("{} lacks {}", path().string(), name));
    return address;
}

std::optional<std::string> loaded_library(std::string_view prefix) {
    struct Search {
        std::string_view prefix;
        const char* found = nullptr;
    } search{prefix};
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t, void* data) {
            auto& search = *static_cast<Search*>(data);
            const std::string_view path = info->dlpi_name;
            if (path.substr(path.rfind('/') + 1).starts_with(search.prefix)) search.found = info->dlpi_name;
            return static_cast<int>(search.found != nullptr);
        },
        &search);
    if (search.found == nullptr) return std::nullopt;
    return fs::absolute(search.found).string();
}

unsigned long long libraries_loaded() {
    unsigned long long count = 0;
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t, void* data) {
            *static_cast<unsigned long long*>(data) = info->dlpi_adds;
            return 1;
        },
        &count);
    return count;
}

std::optional<std::string> configured_path(const char* variable, std::string_view built_in) {
    if (std::string path = environment(variable); !path.empty()) return path;
    if (built_in.empty()) return std::nullopt;
    return std::string(built_in);
}

std::vector<fs::path> library_folders() {
    std::vector<fs::path> folders;
    const auto add = [&](const fs::path& folder) {
        if (folder.is_absolute() && std::ranges::count(folders, folder) == 0) folders.push_back(folder);
    };
    std::error_code ignored;
    if (own_path != nullptr && own_path[0] != '\0') {
        // Where prefixes are joined by symbolic links, a part may lie beside the link or beside the file.
        add(fs::path(own_path).parent_path());
        add(fs::canonical(own_path, ignored).parent_path());
    } else {
        const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
        add(folder);
        add(folder.parent_path() / "lib");
        add((folder / build_config::programs_to_libraries).lexically_normal());
        add(build_config::static_library_folder);
    }
    return folders;
}

}  // namespace splitfft
