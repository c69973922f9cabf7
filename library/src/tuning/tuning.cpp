#include "tuning/tuning.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <mutex>

#include "support/environment.h"
#include "support/log.h"
#include "support/per_process.h"
#include "support/replace_file.h"
#include "support/shared_library.h"
#include "tuning/tuning_file.h"

namespace splitfft {
namespace {

namespace fs = std::filesystem;

Tuning read_tuning(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) throw Error(fmt::format("It is not a file that can be read: {}.", error.message()));
    if (size > max_tuning_bytes) throw Error(fmt::format("It is larger than {} MiB.", max_tuning_bytes >> 20));
    const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), "It cannot be read");
    return parse_tuning(file.read(size));
}

// Not only in the log: whoever installed the file expects it to work.
void warn(const std::string& sentence) { std::fputs(("rocfft: " + sentence + '\n').c_str(), stderr); }

// Each file is read, or warned of, once for each time that it changes.
class TuningFiles {
  public:
    std::optional<Preferences> find(const fs::path& path, const std::string& target, const std::string& kind) {
        std::error_code ignored;
        const Version version{fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
        const std::scoped_lock lock(mutex_);
        File& file = files_[path];
        if (file.version != version) {
            file = {version};
            try {
                file.tuning = read_tuning(path);
            } catch (const Error& error) {
                warn(fmt::format("The tuning file {} is not used. {}", path.string(), error.what()));
            }
        }
        const auto& entries = file.tuning[target];
        const auto entry = entries.find(kind);
        return entry == entries.end() ? std::nullopt : std::optional(entry->second);
    }

  private:
    using Version = std::pair<fs::file_time_type, std::uintmax_t>;
    struct File {
        std::optional<Version> version;
        Tuning tuning;
    };

    std::mutex mutex_;
    std::map<fs::path, File> files_;
};

std::vector<fs::path> tuning_paths(const Target& target) {
    std::vector<fs::path> paths;
    if (const std::string chosen = environment("ROCFFT_TUNING_PATH"); !chosen.empty()) paths.emplace_back(chosen);
    for (const fs::path& folder : library_folders()) {
        const fs::path shipped = folder / "rocfft" / fmt::format("rocfft_tuning_{}.json", target.name);
        if (std::error_code ignored; fs::exists(shipped, ignored)) paths.push_back(shipped);
    }
    return paths;
}

}  // namespace

Plan make_tuned_plan(const Problem& problem, const Target& target, const Preferences& preferences) {
    if (preferences != Preferences{} || target.backend == Backend::cpu) return make_plan(problem, target, preferences);
    for (const fs::path& path : tuning_paths(target)) {
        const std::string kind = problem_kind(problem);
        const std::optional<Preferences> tuned = per_process<TuningFiles>().find(path, target.name, kind);
        if (!tuned) continue;
        log_line(Channel::tuning,
                 fmt::format("'{}' is tuned by {}: {}", kind, path.string(), preferences_text(*tuned)));
        try {
            return make_plan(problem, target, *tuned);
        } catch (const Error&) {
            warn(fmt::format("The entry for '{}' in {} allows no plan, and is not used.", kind, path.string()));
        }
    }
    return make_plan(problem, target, preferences);
}

void save_tuning(const fs::path& path, const Problem& problem, const Target& target, const Preferences& preferences) {
    try {
        // Several GPUs may be tuned at once. The lock is the folder's, as the file is replaced.
        const fs::path file = fs::weakly_canonical(fs::absolute(path));
        const FileDescriptor folder(open(file.parent_path().c_str(), O_RDONLY | O_CLOEXEC),
                                    "Its folder cannot be opened");
        flock(folder.get(), LOCK_EX);
        Tuning tuning =
            fs::exists(file) && !(fs::is_regular_file(file) && fs::is_empty(file)) ? read_tuning(file) : Tuning{};
        tuning[target.name][problem_kind(problem)] = preferences;
        replace_file(file, tuning_text(tuning), "Writing failed");
    } catch (const std::exception& error) {
        throw Error(fmt::format("The tuning file {} is left as it was. {}", path.string(), error.what()));
    }
}

}  // namespace splitfft
