#include "rtc/tools/store_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "rtc/shipped_stores.h"
#include "support/replace_file.h"

namespace splitfft {
namespace {

template <class Body>
auto naming(const std::string& path, const Body& body) {
    try {
        return body();
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path, error.what()));
    }
}

}  // namespace

void check_output(const std::string& path) {
    naming(path, [&] {
        KernelStore::check_replaceable(path);
        const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
        if (access(folder.c_str(), W_OK) != 0) throw_system_error("it cannot be written");
    });
}

void write_store(const std::string& path, std::vector<StoredKernel> kernels) {
    check_output(path);
    std::ranges::stable_sort(kernels, {}, [](const StoredKernel& k) { return std::tie(k.target, k.name, k.key); });
    const auto store = KernelStore::in_memory();
    store->add(kernels);
    naming(path, [&] { replace_file(path, store->image(), "it cannot be written"); });
}

void list_store(const std::string& path) {
    for (const StoredKernel& kernel : naming(path, [&] { return read_store_file(path)->all(); })) {
        fmt::print("{}\t{}\t{}\t{}\n", kernel.target, kernel.name, kernel.key, kernel.packed.size());
    }
}

std::vector<StoredKernel> verified_kernels(const std::string& path) {
    return naming(path, [&] {
        const auto store = read_store_file(path);
        store->check_structure();
        std::vector<StoredKernel> kernels = store->all();
        for (const StoredKernel& kernel : kernels) naming(kernel.name, [&] { return kernel.code(); });
        return kernels;
    });
}

}  // namespace splitfft
