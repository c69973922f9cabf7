#include "support/log.h"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "support/per_process.h"

namespace splitfft {
namespace {

struct Log {
    Channel channel;
    const char* path_variable;
    int file = STDERR_FILENO;
};

// Nothing here has a destructor, so plans may be destroyed during exit.
std::array logs{
    Log{Channel::trace, "ROCFFT_LOG_TRACE_PATH"},     Log{Channel::bench, "ROCFFT_LOG_BENCH_PATH"},
    Log{Channel::profile, "ROCFFT_LOG_PROFILE_PATH"}, Log{Channel::plan, "ROCFFT_LOG_PLAN_PATH"},
    Log{Channel::rtc, "ROCFFT_LOG_RTC_PATH"},         Log{Channel::tuning, "ROCFFT_LOG_TUNING_PATH"},
};
constexpr int unread = -1;
std::atomic<int> channels_on{unread};

struct LogsLock {
    std::mutex mutex;
};

// Appending lets several channels, or processes, share one file.
int open_log(const char* path) {
    if (path == nullptr || *path == '\0') return STDERR_FILENO;
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (file >= 0) return file;
    dprintf(STDERR_FILENO, "rocfft: cannot open the log %s, so it goes to standard error: %m\n", path);
    return STDERR_FILENO;
}

void read_environment() {
    const char* layer = std::getenv("ROCFFT_LAYER");
    const int mask = layer != nullptr ? static_cast<int>(std::strtol(layer, nullptr, 0) & 0xff) : 0;
    for (Log& log : logs) {
        if (log.file != STDERR_FILENO) close(log.file);
        const bool is_on = (mask & static_cast<int>(log.channel)) != 0;
        log.file = open_log(is_on ? std::getenv(log.path_variable) : nullptr);
    }
    channels_on = mask;
}

}  // namespace

bool is_logging(Channel channel) noexcept {
    if (channels_on == unread) {
        const std::scoped_lock lock(per_process<LogsLock>().mutex);
        if (channels_on == unread) read_environment();
    }
    return (channels_on & static_cast<int>(channel)) != 0;
}

void log_line(Channel channel, std::string_view line) noexcept {
    if (!is_logging(channel)) return;
    char newline = '\n';
    const std::array parts{iovec{const_cast<char*>(line.data()), line.size()}, iovec{&newline, 1}};
    const std::scoped_lock lock(per_process<LogsLock>().mutex);
    for (const Log& log : logs) {
        // A full disk must not fail a transform.
        if (log.channel == channel && writev(log.file, parts.data(), parts.size()) < 0) return;
    }
}

void restart_logs() noexcept {
    const std::scoped_lock lock(per_process<LogsLock>().mutex);
    read_environment();
}

}  // namespace splitfft
