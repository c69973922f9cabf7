#include "rtc/child_process.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace splitfft {

FileDescriptor memory_file() { return {memfd_create("rocfft", MFD_CLOEXEC), "cannot create a file in memory"}; }

ChildProcess::ChildProcess(std::vector<std::string> command, Group group, int input, int output) : group_(group) {
    if (!command[0].starts_with('/')) throw Error(command[0] + " is not a full path");
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output >= 0 ? output : errors_.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | (group == Group::own ? POSIX_SPAWN_SETPGROUP : 0));
    const int code = posix_spawn(&id_, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) throw_system_error("cannot start " + command[0], code);
}

ChildProcess::~ChildProcess() { stop(); }

// The program may have reaped the child itself, or ignore SIGCHLD. Then waitpid fails, and the id is no longer ours.
void ChildProcess::reap(int options) {
    if (id_ != 0 && TEMP_FAILURE_RETRY(waitpid(id_, &status_, options)) != 0) id_ = 0;
}

bool ChildProcess::is_running() {
    reap(WNOHANG);
    return id_ != 0;
}

bool ChildProcess::wait() {
    reap(0);
    return status_ == 0;
}

// A process that is already dying keeps its own status.
void ChildProcess::stop() {
    if (is_running()) kill(group_ == Group::own ? -id_ : id_, SIGKILL);
    wait();
}

std::string ChildProcess::last_words() {
    stop();
    const std::string ending = WIFSIGNALED(status_) ? fmt::format("it crashed ({})", strsignal(WTERMSIG(status_)))
                                                    : fmt::format("it exited with status {}", WEXITSTATUS(status_));
    const std::string errors = errors_.read(4000);
    return errors.empty() ? ending : ending + ":\n" + errors;
}

}  // namespace splitfft
