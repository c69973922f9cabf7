// rocfft_rtc_helper: compiles kernels for the process that started it, which a compiler's crash then cannot harm.
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>

#include "rtc/child_process.h"
#include "rtc/compile_options.h"
#include "rtc/helper_protocol.h"
#include "rtc/rtc_library.h"

namespace splitfft {
namespace {

constexpr int socket_number = STDIN_FILENO;
constexpr std::chrono::seconds longest_idle(3);

std::string compile_with_clang(const CompileRequest& request) {
    const std::vector<std::string>& programs = request.compiler.candidates;
    const auto program = std::ranges::find_if(
        programs, [](const std::string& path) { return path.starts_with('/') && access(path.c_str(), X_OK) == 0; });
    if (program == programs.end()) throw CompilerUnavailable("it is not installed");

    std::vector<std::string> command{*program, "--offload-arch=" + request.target};
    compile_options::append(command, compile_options::amd);
    compile_options::append(command, compile_options::clang);
    compile_options::append(command, "-c - -o -");
    const FileDescriptor input = memory_file(), output = memory_file();
    if (pwrite(input.get(), request.source.data(), request.source.size(), 0) != std::ssize(request.source)) {
        throw_system_error("cannot write the source");
    }
    ChildProcess clang(command, ChildProcess::Group::ours, input.get(), output.get());
    if (!clang.wait()) throw Error(clang.last_words());
    return output.read(lseek(output.get(), 0, SEEK_END));
}

CompileReply answer(const CompileRequest& request) {
    try {
        const bool clang = request.compiler.kind == CompilerKind::clang;
        return {CompileReply::Outcome::code,
                clang ? compile_with_clang(request) : compile_with_library(request, Risk::accept)};
    } catch (const CompilerUnavailable& error) {
        return {CompileReply::Outcome::unavailable, error.what()};
    } catch (const std::exception& error) {
        return {CompileReply::Outcome::failure, error.what()};
    }
}

// PR_SET_PDEATHSIG will not do: it fires when the thread that started us ends, and the next request may be another's.
void die_with(pid_t parent) {
    pollfd hang_up{socket_number, POLLRDHUP, 0};
    while (getppid() == parent && poll(&hang_up, 1, 100) <= 0) continue;
    kill(-getpid(), SIGKILL);  // our process group, which holds any clang too
    _exit(0);
}

void serve() {
    for (;;) {
        pollfd next{socket_number, POLLIN, 0};
        if (poll(&next, 1, std::chrono::milliseconds(longest_idle).count()) == 0) return;
        const HelperSocket socket(socket_number, [] { return true; });
        const std::optional<CompileRequest> request = socket.receive_request();
        if (!request || !socket.send(answer(*request))) return;
    }
}

}  // namespace
}  // namespace splitfft

int main(int count, char** words) {
    ucred parent{};
    socklen_t size = sizeof parent;
    if (count != 2 || std::strcmp(words[1], splitfft::helper_protocol) != 0 ||
        getsockopt(splitfft::socket_number, SOL_SOCKET, SO_PEERCRED, &parent, &size) != 0) {
        std::fputs("rocfft_rtc_helper compiles kernels for the librocfft that it was installed with.\n", stderr);
        return 2;
    }
    // The program's pipes and locks must not stay open on our account, and a compiler's crash should leave no core
    // file.
    closefrom(STDERR_FILENO + 1);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    // NVRTC would start the GPU's driver, only to reach a cache that we have no use for.
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    std::thread(splitfft::die_with, parent.pid).detach();
    splitfft::serve();
    _exit(0);
}
