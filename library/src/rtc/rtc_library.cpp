#include "rtc/rtc_library.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "rtc/compile_options.h"
#include "rtc/rtc_calls.h"
#include "support/build_config.h"
#include "support/shared_library.h"

namespace splitfft {
namespace {

struct RtcCalls {
    const SharedLibrary& library;
    bool amd;
#define SPLITFFT_BIND(name, hip, cuda, ...) \
    int (*name)(__VA_ARGS__) = library.get<int(__VA_ARGS__)>(amd ? #hip : #cuda);
    SPLITFFT_RTC_CALLS(SPLITFFT_BIND)
#undef SPLITFFT_BIND
};

struct NvrtcCalls {
    const SharedLibrary& library;
#define SPLITFFT_BIND(name, ...) int (*name)(__VA_ARGS__) = library.get<int(__VA_ARGS__)>(#name);
    SPLITFFT_NVRTC_CALLS(SPLITFFT_BIND)
#undef SPLITFFT_BIND
};

// 100 * major + minor, or 0. hiprtcVersion() does not follow ROCm's releases, but the file's name does.
int hiprtc_release(const std::filesystem::path& file) {
    const std::string name = file.filename();
    int major = 0, minor = 0;
    return std::sscanf(name.c_str(), "%*[^.].so.%d.%d", &major, &minor) == 2 ? 100 * major + minor : 0;
}

// hipRTC opens comgr by name, and crashes if that fails. Opening it first also picks the copy that belongs to hipRTC.
void open_comgr(const std::filesystem::path& hiprtc, int release) {
    if (release == 0 || release >= 800) return;
    std::vector<std::string> candidates{"libamd_comgr.so.3", "libamd_comgr.so.2"};
    if (release < 604) std::ranges::reverse(candidates);
    if (const auto beside = hiprtc.parent_path() / candidates[0]; access(beside.c_str(), F_OK) == 0) {
        candidates = {beside};
    }
    try {
        const SharedLibrary comgr(candidates);
    } catch (const Error& error) {
        throw Error(fmt::format("its comgr library does not load ({})", error.what()));
    }
}

std::vector<std::string> hiprtc_options(const SharedLibrary& library, const CompileRequest& request, Risk risk) {
    const std::filesystem::path file = library.file_of("hiprtcCompileProgram");
    const int release = hiprtc_release(file);
    const auto is_safe = [&](const build_config::KnownTarget& known) {
        return known.name == request.target && release >= known.first_hiprtc;
    };
    if (risk == Risk::refuse && std::ranges::none_of(build_config::known_targets, is_safe)) {
        throw Error(fmt::format("{} is not known to be safe for it without rocfft_rtc_helper", file.string()));
    }
    open_comgr(file, release);
    std::vector<std::string> options{"--gpu-architecture=" + request.target};
    compile_options::append(options, compile_options::amd);
    if (release >= 603 && !request.has_user_text) compile_options::append(options, compile_options::bare_hiprtc);
    return options;
}

// NVRTC too opens a library by name, which the loader does not find in a toolkit that is off its path.
void open_builtins(const NvrtcCalls& nvrtc) {
    int major = 0, minor = 0;
    nvrtc.nvrtcVersion(&major, &minor);
    const auto beside =
        nvrtc.library.file_of("nvrtcVersion").replace_filename(fmt::format("libnvrtc-builtins.so.{}.{}", major, minor));
    if (access(beside.c_str(), F_OK) == 0) const SharedLibrary builtins({beside});
}

// A GPU that is newer than NVRTC gets PTX, which its driver finishes.
std::vector<std::string> nvrtc_options(const SharedLibrary& library, const std::string& target, RtcCalls& calls) {
    const NvrtcCalls nvrtc{library};
    open_builtins(nvrtc);
    int count = 0;
    nvrtc.nvrtcGetNumSupportedArchs(&count);
    std::vector<int> supported(count);
    nvrtc.nvrtcGetSupportedArchs(supported.data());
    const int wanted = std::stoi(target.substr(target.find('_') + 1));
    std::erase_if(supported, [&](int number) { return number > wanted; });
    if (supported.empty()) throw Error(library.path().string() + " is too new for it");

    const int best = std::ranges::max(supported);
    const bool ptx = best != wanted || target.starts_with("compute_");
    if (ptx) {
        calls.code_size = nvrtc.nvrtcGetPTXSize;
        calls.code = nvrtc.nvrtcGetPTX;
    }
    std::vector<std::string> options{fmt::format("--gpu-architecture={}_{}", ptx ? "compute" : "sm", best)};
    compile_options::append(options, compile_options::nvrtc);
    return options;
}

std::string fetch(void* program, int (*get_size)(void*, std::size_t*), int (*get)(void*, char*)) {
    std::size_t size = 0;
    if (get_size(program, &size) != 0 || size == 0) return {};
    std::string bytes(size, '\0');
    return get(program, bytes.data()) == 0 ? bytes : std::string();
}

std::string run(const RtcCalls& calls, const std::string& source, const std::vector<std::string>& options) {
    void* program = nullptr;
    if (const int status = calls.create(&program, source.c_str(), "kernel.cpp", 0, nullptr, nullptr)) {
        throw Error(fmt::format("it cannot create a program (status {})", status));
    }
    const std::unique_ptr<void*, int (*)(void**)> owner(&program, calls.destroy);
    std::vector<const char*> words(options.size());
    std::ranges::transform(options, words.begin(), &std::string::c_str);
    const int status = calls.compile(program, static_cast<int>(words.size()), words.data());
    std::string code = status == 0 ? fetch(program, calls.code_size, calls.code) : std::string();
    if (code.empty()) {
        throw Error(fmt::format("it rejects the source (status {}):\n{}", status,
                                fetch(program, calls.log_size, calls.log).c_str()));
    }
    return code;
}

}  // namespace

std::string compile_with_library(const CompileRequest& request, Risk risk) {
    bool ready = false;
    try {
        const SharedLibrary library(request.compiler.candidates);
        RtcCalls calls{library, request.compiler.kind == CompilerKind::hiprtc};
        const std::vector<std::string> options =
            calls.amd ? hiprtc_options(library, request, risk) : nvrtc_options(library, request.target, calls);
        ready = true;
        return run(calls, request.source, options);
    } catch (const Error& error) {
        if (ready) throw;
        throw CompilerUnavailable(error.what());
    }
}

}  // namespace splitfft
