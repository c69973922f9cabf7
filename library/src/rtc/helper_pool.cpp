#include "rtc/helper_pool.h"

#include <fmt/core.h>
#include <sched.h>
#include <sys/socket.h>

#include <algorithm>
#include <chrono>

#include "rtc/child_process.h"
#include "rtc/helper_protocol.h"
#include "support/build_config.h"
#include "support/environment.h"
#include "support/log.h"
#include "support/shared_library.h"

namespace splitfft {
namespace {

using Clock = std::chrono::steady_clock;

int positive_setting(const char* variable, int otherwise) {
    const long value = std::strtol(environment(variable).c_str(), nullptr, 10);
    return value > 0 ? static_cast<int>(std::min(value, 1'000'000L)) : otherwise;
}

// One hang may be one kernel's fault. After two in a row, no plan should wait for that compiler again.
constexpr int most_hangs = 2;

class CompilerHangs : public Error {
  public:
    using Error::Error;
};

}  // namespace

std::optional<std::string> find_rtc_helper() {
    if (environment("ROCFFT_RTC_PROCESS") == "0") return std::nullopt;
    std::vector<std::filesystem::path> paths;
    if (auto path = configured_path("ROCFFT_RTC_PROCESS_HELPER", "")) {
        paths.emplace_back(*path);
    } else {
        for (const auto& folder : library_folders()) paths.push_back(folder / build_config::rtc_helper);
    }
    for (const auto& path : paths) {
        if (path.is_absolute() && access(path.c_str(), X_OK) == 0) return path.string();
    }
    log_line(Channel::rtc, "rocfft_rtc_helper was not found, so kernels are compiled in this process");
    return std::nullopt;
}

int usable_cores() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

int helper_limit() { return positive_setting("ROCFFT_RTC_MAX_SUBPROCESSES", std::min(usable_cores(), 8)); }

// It has a process group of its own, so that Ctrl-C in a program that handles it does not stop a compile.
class HelperPool::Helper {
  public:
    Helper(const std::string& program, Compiler compiler)
        : compiler_(std::move(compiler)),
          process_({program, helper_protocol}, ChildProcess::Group::own, sockets_.theirs.get()) {
        sockets_.theirs = {};
    }

    const Compiler& compiler() const { return compiler_; }
    ChildProcess& process() { return process_; }

    // Nothing if the process has gone.
    std::optional<CompileReply> ask(const CompileRequest& request) {
        const int seconds = positive_setting("ROCFFT_RTC_TIMEOUT", 120);
        const Clock::time_point deadline = Clock::now() + std::chrono::seconds(seconds);
        const HelperSocket socket(sockets_.ours.get(), [&] {
            if (Clock::now() > deadline) throw CompilerHangs(fmt::format("it hangs: no answer in {} s", seconds));
            return process_.is_running();
        });
        return socket.send(request) ? socket.receive_reply() : std::nullopt;
    }

  private:
    struct SocketPair {
        SocketPair() {
            int ends[2] = {-1, -1};
            socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
            ours = {ends[0], "cannot create a socket"};
            theirs = {ends[1], "cannot create a socket"};
        }
        FileDescriptor ours, theirs;
    };

    Compiler compiler_;
    SocketPair sockets_;
    ChildProcess process_;
};

// The right to run one helper, with an idle one that has this compiler loaded if there is any.
class HelperPool::Turn {
  public:
    Turn(HelperPool& pool, const CompileRequest& request) : pool_(pool) {
        const int limit = helper_limit();
        std::unique_lock lock(pool.mutex_);
        pool.turn_ended_.wait(lock, [&] { return pool.busy_ < limit; });
        if (pool.hangs_in_a_row_[{request.compiler, request.target}] >= most_hangs) {
            pool.turn_ended_.notify_one();
            throw CompilerUnavailable("it has hung twice in a row, and is left alone until rocfft_cleanup");
        }
        pool.idle_.remove_if([](const auto& idle) { return !idle->process().is_running(); });
        const auto fit = std::ranges::find(pool.idle_, request.compiler, &Helper::compiler);
        if (fit != pool.idle_.end()) {
            used = std::move(*fit);
            pool.idle_.erase(fit);
        }
        ++pool.busy_;
        while (pool.busy_ + std::ssize(pool.idle_) > limit) pool.idle_.pop_back();
    }
    Turn(const Turn&) = delete;
    ~Turn() {
        const std::lock_guard lock(pool_.mutex_);
        --pool_.busy_;
        pool_.idle_.splice(pool_.idle_.begin(), healthy);
        pool_.turn_ended_.notify_one();
    }

    std::unique_ptr<Helper> used;
    std::list<std::unique_ptr<Helper>> healthy;  // goes back to the pool

  private:
    HelperPool& pool_;
};

HelperPool::HelperPool() = default;
HelperPool::~HelperPool() = default;

std::string HelperPool::compile(const std::string& program, const CompileRequest& request) {
    Turn turn(*this, request);
    std::unique_ptr<Helper> helper = std::move(turn.used);
    std::optional<CompileReply> reply;
    try {
        if (helper) reply = helper->ask(request);
        // An idle helper may just have left of its own accord, so only a new one's death counts.
        if (!reply) {
            helper = std::make_unique<Helper>(program, request.compiler);
            reply = helper->ask(request);
        }
    } catch (const CompilerHangs&) {
        // A callback's text may be to blame.
        if (!request.has_user_text) count_hang(request, true);
        throw;
    }
    count_hang(request, false);
    if (!reply) throw Error(helper->process().last_words());
    if (reply->outcome == CompileReply::Outcome::unavailable) throw CompilerUnavailable(reply->bytes);
    turn.healthy.push_back(std::move(helper));
    if (reply->outcome != CompileReply::Outcome::code) throw Error(reply->bytes);
    return std::move(reply->bytes);
}

void HelperPool::count_hang(const CompileRequest& request, bool hung) {
    const std::lock_guard lock(mutex_);
    int& hangs = hangs_in_a_row_[{request.compiler, request.target}];
    hangs = hung ? hangs + 1 : 0;
}

void HelperPool::reset() {
    const std::lock_guard lock(mutex_);
    idle_.clear();
    hangs_in_a_row_.clear();
}

}  // namespace splitfft
