#include "rtc/find_compiler.h"

#include <fmt/core.h>

#include <sstream>

#include "support/build_config.h"
#include "support/environment.h"
#include "support/shared_library.h"

namespace splitfft {

std::string rocm_library_folder() { return configured_path("ROCM_PATH", "/opt/rocm").value_or("") + "/lib"; }

Compiler find_hiprtc(const std::optional<RuntimeRelease>& runtime) {
    if (auto path = configured_path("ROCFFT_HIPRTC_LIBRARY", build_config::hiprtc_library)) {
        return {CompilerKind::hiprtc, {*path}};
    }
    std::vector<std::string> names;
    if (auto loaded = loaded_library("libhiprtc.so")) names.push_back(*loaded);
    for (const int major : runtime ? std::vector{runtime->major} : std::vector{7, 6, 5}) {
        const std::string name = fmt::format("libhiprtc.so.{}", major);
        if (runtime) names.push_back(runtime->library.parent_path() / name);
        names.push_back(name);
        names.push_back(rocm_library_folder() + "/" + name);
    }
    // Until ROCm 5.2 hipRTC was part of the runtime.
    if (!runtime) names.emplace_back("libamdhip64.so.5");
    if (runtime && runtime->major == 5) names.push_back(runtime->library);
    return {CompilerKind::hiprtc, names};
}

Compiler find_nvrtc(const std::optional<RuntimeRelease>& runtime) {
    if (auto path = configured_path("ROCFFT_NVRTC_LIBRARY", build_config::nvrtc_library)) {
        return {CompilerKind::nvrtc, {*path}};
    }
    std::vector<std::string> names;
    if (auto loaded = loaded_library("libnvrtc.so")) names.push_back(*loaded);
    const std::string toolkit = configured_path("CUDA_HOME", "/usr/local/cuda").value_or("");
    for (int major = runtime ? runtime->major : 13; major >= 11; --major) {
        const std::string name = major == 11 ? "libnvrtc.so.11.2" : fmt::format("libnvrtc.so.{}", major);
        names.push_back(name);
        names.push_back(fmt::format("{}/lib64/{}", toolkit, name));
    }
    return {CompilerKind::nvrtc, names};
}

Compiler find_clang() {
    if (auto path = configured_path("ROCFFT_CLANG", "")) return {CompilerKind::clang, {*path}};
    std::vector<std::string> programs;
    for (const char* name : {"amdclang++", "clang++-21", "clang++-20", "clang++-19", "clang++"}) {
        std::istringstream folders(environment("PATH"));
        for (std::string folder; std::getline(folders, folder, ':');) programs.push_back(folder + "/" + name);
    }
    return {CompilerKind::clang, programs};
}

}  // namespace splitfft
