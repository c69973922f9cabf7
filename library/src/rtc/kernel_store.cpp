#include "rtc/kernel_store.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "support/file_descriptor.h"

namespace splitfft {
namespace {

namespace fs = std::filesystem;

constexpr const char* schema =
    "CREATE TABLE kernels (target TEXT, name TEXT, key TEXT, checksum TEXT, packed BLOB, UNIQUE (target, name, key))";

// SQLite's header has four big-endian bytes for each.
constexpr std::size_t version_position = 60, application_position = 68, header_bytes = 72;
constexpr long long application_id = 0x73464654;  // "sFFT"

// Reads the bytes rather than asking SQLite, which may already write to a database that it opens.
void check_header(std::string_view header) {
    const auto number_at = [&](std::size_t position) {
        long long number = 0;
        for (const unsigned char byte : header.substr(position, 4)) number = number << 8 | byte;
        return number;
    };
    if (header.size() < header_bytes || !header.starts_with(KernelStore::magic) ||
        number_at(application_position) != application_id) {
        throw Error("it is not a splitfft kernel cache");
    }
    if (number_at(version_position) != KernelStore::format_version) {
        throw Error(
            fmt::format("it has format version {}, not {}", number_at(version_position), KernelStore::format_version));
    }
}

std::string checked_path(const std::string& path, Database::Access access) {
    const bool writing = access == Database::Access::write;
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status)) throw Error("it is not a regular file");
    if (fs::exists(status) || !writing) {
        // Closing any descriptor of a file drops the locks that the process holds on it.
        const DatabaseLock lock;
        const std::string header =
            FileDescriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC), "it cannot be read").read(header_bytes);
        if (!header.empty() || !writing) check_header(header);
    }
    // SQLite would take some relative names for URIs.
    return fs::absolute(path, ignored);
}

std::vector<StoredKernel> kernels_in(std::vector<Database::Row> rows) {
    std::vector<StoredKernel> kernels;
    kernels.reserve(rows.size());
    for (Database::Row& row : rows) kernels.push_back({row[0], row[1], row[2], row[3], std::move(row[4])});
    return kernels;
}

}  // namespace

KernelStore::KernelStore(const std::string& path, Database::Access access)
    : label_(path), database_(checked_path(path, access), access) {}

std::unique_ptr<KernelStore> KernelStore::in_memory() {
    std::unique_ptr<KernelStore> store(new KernelStore("the cache in memory"));
    store->database_.run("PRAGMA page_size = 1024");  // kernels of a few kilobytes waste less of small pages
    store->write([] {});
    return store;
}

std::unique_ptr<KernelStore> KernelStore::read_file(const std::string& path) {
    std::unique_ptr<KernelStore> store(new KernelStore(path, Database::Access::read));
    store->check_format();
    return store;
}

std::unique_ptr<KernelStore> KernelStore::share_file(const std::string& path) {
    return std::unique_ptr<KernelStore>(new KernelStore(path, Database::Access::write));
}

std::unique_ptr<KernelStore> KernelStore::view(std::string_view image, std::string label,
                                               std::shared_ptr<const void> owner) {
    check_header(image);
    std::unique_ptr<KernelStore> store(new KernelStore(std::move(label)));
    store->owner_ = std::move(owner);
    store->database_.view(image);
    store->check_format();
    return store;
}

void KernelStore::check_replaceable(const std::string& path) { checked_path(path, Database::Access::write); }

void KernelStore::check_format() const {
    const auto definitions = database_.run("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL LIMIT 2");
    if (definitions != std::vector<Database::Row>{{schema}}) throw DatabaseError("its table is damaged", true);
}

void KernelStore::check_structure() const {
    const std::string verdict = database_.run("PRAGMA integrity_check(1)").at(0).at(0);
    if (verdict != "ok") throw DatabaseError(verdict, true);
}

void KernelStore::create_if_empty() {
    if (!is_blank()) {
        // Someone else may have filled a file that was empty when we opened it.
        if (database_.number("PRAGMA application_id") != application_id ||
            database_.number("PRAGMA user_version") != format_version) {
            throw Error("it is no longer our kernel cache");
        }
        check_format();
        return;
    }
    database_.run(fmt::format("PRAGMA application_id = {}", application_id).c_str());
    database_.run(fmt::format("PRAGMA user_version = {}", format_version).c_str());
    database_.run(schema);
}

void KernelStore::write(const std::function<void()>& changes) {
    const auto attempt = [&] {
        // What a power cut damages is only compiled again.
        database_.run("PRAGMA synchronous = OFF");
        database_.transaction([&] {
            create_if_empty();
            changes();
        });
    };
    const DatabaseLock lock;
    try {
        attempt();
    } catch (const DatabaseError& error) {
        if (!error.corrupt()) throw;
        checked_path(label_, Database::Access::read);
        database_.reset();
        attempt();
    }
}

std::vector<StoredKernel> KernelStore::named(const std::string& target, const std::string& name) const {
    if (is_blank()) return {};
    return kernels_in(database_.run(
        "SELECT target, name, key, checksum, packed FROM kernels WHERE target = ? AND name = ?", {target, name}));
}

std::vector<StoredKernel> KernelStore::all() const {
    if (is_blank()) return {};
    return kernels_in(database_.run("SELECT target, name, key, checksum, packed FROM kernels"));
}

void KernelStore::add(const std::vector<StoredKernel>& kernels) {
    write([&] {
        for (const StoredKernel& kernel : kernels) {
            database_.run("INSERT OR REPLACE INTO kernels VALUES (?, ?, ?, ?, ?)",
                          {kernel.target, kernel.name, kernel.key, kernel.checksum}, {kernel.packed});
            // A damaged index may take a row without complaint, and then never find it.
            if (std::ranges::count(named(kernel.target, kernel.name), kernel) != 1) {
                throw DatabaseError("its index is damaged", true);
            }
        }
    });
}

void KernelStore::shrink_to(long long bytes) {
    write([&] {
        const long long pages = bytes / database_.number("PRAGMA page_size");
        while (database_.number("PRAGMA page_count") - database_.number("PRAGMA freelist_count") > pages &&
               database_.number("SELECT EXISTS (SELECT 1 FROM kernels)") != 0) {
            database_.run("DELETE FROM kernels WHERE rowid = (SELECT min(rowid) FROM kernels)");
        }
    });
}

}  // namespace splitfft
