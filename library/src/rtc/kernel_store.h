// Compiled kernels in SQLite. Device libraries, system caches, the user cache and its serialised copy all are one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rtc/database.h"
#include "rtc/stored_kernel.h"

namespace splitfft {

// Thread-safe. Every failure throws Error, and leaves alone any file that is not a store of this format version.
class KernelStore {
  public:
    static constexpr int format_version = 1;
    // The start of every image.
    static constexpr std::string_view magic{"SQLite format 3\0", 16};

    static std::unique_ptr<KernelStore> in_memory();
    static std::unique_ptr<KernelStore> read_file(const std::string& path);
    // Creates the file if need be, and empties it whenever it proves corrupt. Any number of processes may share it.
    static std::unique_ptr<KernelStore> share_file(const std::string& path);
    // The bytes must last as long as the store or `owner` does. More may follow the image.
    static std::unique_ptr<KernelStore> view(std::string_view image, std::string label,
                                             std::shared_ptr<const void> owner = nullptr);

    // Throws if there is something at that path which is neither empty nor a store.
    static void check_replaceable(const std::string& path);

    const std::string& label() const { return label_; }

    // Every version of the kernel of that name.
    std::vector<StoredKernel> named(const std::string& target, const std::string& name) const;
    std::vector<StoredKernel> all() const;
    std::string image() const { return database_.image(); }
    // Throws if SQLite's own structures are damaged.
    void check_structure() const;

    // All or none. They replace kernels with the same keys.
    void add(const std::vector<StoredKernel>& kernels);
    // Drops the oldest kernels until the rest fit.
    void shrink_to(long long bytes);

  private:
    explicit KernelStore(std::string label) : label_(std::move(label)) {}
    KernelStore(const std::string& path, Database::Access access);

    bool is_blank() const { return database_.number("SELECT count(*) FROM sqlite_master") == 0; }
    void check_format() const;
    void create_if_empty();
    void write(const std::function<void()>& changes);

    std::string label_;
    std::shared_ptr<const void> owner_;
    Database database_;
};

}  // namespace splitfft
