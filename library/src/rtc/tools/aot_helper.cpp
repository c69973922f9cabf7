// rocfft_aot_helper: makes, lists, verifies and merges kernel caches.
#include <fmt/core.h>
#include <getopt.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "rtc/compile.h"
#include "rtc/helper_pool.h"
#include "rtc/tools/default_kernels.h"
#include "rtc/tools/store_files.h"
#include "rtc/tools/transform_list.h"
#include "support/environment.h"

namespace splitfft {
namespace {

constexpr const char* usage = R"(usage: rocfft_aot_helper --target TARGET... [option...]
       rocfft_aot_helper --list FILE... | --verify FILE... | --merge FILE... --output FILE
       rocfft_aot_helper [BUILD_CACHE] OUTPUT RTC_HELPER TARGET...

Compiles kernels ahead of time, with no GPU, into rocfft_kernel_cache_<target>.db.

  --target TARGET     such as gfx90a or sm_90; may be repeated
  --set NAME          cache (the default) or device-library
  --transforms FILE   instead of a set, those of a bench log or suite file; may be repeated
  --output FILE       one file for all the targets
  --build-cache FILE  keeps kernels between runs (default: ROCFFT_BUILD_KERNEL_CACHE_PATH)
  --jobs N            compilers that run at once (default: one for each core)
  --list              prints each kernel's target, name, key and compressed size
  --verify            checks each file's structure and checksums
  --merge             copies the files' kernels into --output
)";

class UsageError : public Error {
  public:
    using Error::Error;
};

struct Command {
    std::map<std::string, std::vector<std::string>> options;
    std::vector<std::string> words;

    bool has(const char* name) const { return options.contains(name); }
    std::vector<std::string> all(const char* name) const { return has(name) ? options.at(name) : decltype(words){}; }
    std::string last(const char* name, const std::string& otherwise = "") const {
        return has(name) ? options.at(name).back() : otherwise;
    }
};

Command parse(int count, char** words) {
    const option known[] = {{"target", required_argument},
                            {"set", required_argument},
                            {"transforms", required_argument},
                            {"output", required_argument},
                            {"build-cache", required_argument},
                            {"jobs", required_argument},
                            {"list"},
                            {"verify"},
                            {"merge"},
                            {"help"},
                            {}};
    Command command;
    int which = 0;
    for (int status = 0; (status = getopt_long(count, words, "", known, &which)) != -1;) {
        if (status != 0) throw UsageError("the command line is not valid");
        command.options[known[which].name].emplace_back(optarg != nullptr ? optarg : "");
    }
    command.words.assign(words + optind, words + count);
    return command;
}

// rocFFT's command line. Release 5.5 added its first word.
void translate_positional(Command& command) {
    const std::vector<std::string>& words = command.words;
    const auto is_target = [](const std::string& word) {
        return (word.starts_with("gfx") || word.starts_with("sm_")) && word.find_first_of("./") == std::string::npos;
    };
    const auto targets = std::ranges::find_if(words, is_target);
    const auto files = targets - words.begin();
    if (files < 2 || files > 3 || targets == words.end()) throw UsageError("these arguments fit none of its forms");
    if (files == 3) command.options["build-cache"] = {words[0].empty() ? "rocfft_temp_cache.db" : words[0]};
    command.options["output"] = {words[files - 2]};
    if (const std::string& helper = words[files - 1]; !helper.empty()) {
        setenv("ROCFFT_RTC_PROCESS_HELPER", std::filesystem::absolute(helper).c_str(), 1);
    }
    command.options["target"] = {targets, words.end()};
}

void set_jobs(const Command& command) {
    const char* const variable = "ROCFFT_RTC_MAX_SUBPROCESSES";
    const std::string jobs = command.last("jobs", std::to_string(usable_cores()));
    if (jobs.find_first_not_of("0123456789") != std::string::npos || std::atoi(jobs.c_str()) < 1) {
        throw UsageError("--jobs takes a positive number");
    }
    setenv(variable, jobs.c_str(), command.has("jobs") ? 1 : 0);
}

std::unique_ptr<KernelStore> open_build_cache(const Command& command) {
    const std::string path = command.last("build-cache", environment("ROCFFT_BUILD_KERNEL_CACHE_PATH"));
    try {
        if (!path.empty()) return KernelStore::share_file(path);
    } catch (const Error& error) {
        fmt::print(stderr, "warning: {} is not used: {}\n", path, error.what());
    }
    return KernelStore::in_memory();
}

std::vector<WantedKernel> wanted_kernels(const Command& command, const Target& target) {
    if (command.has("transforms")) {
        if (command.has("set")) throw UsageError("--set and --transforms exclude each other");
        std::vector<Problem> problems;
        for (const std::string& path : command.all("transforms")) {
            std::ranges::move(read_transform_list(path, target.name), std::back_inserter(problems));
        }
        return kernels_of(problems, target);
    }
    const std::string set = command.last("set", "cache");
    if (set != "cache" && set != "device-library") throw UsageError("--set takes cache or device-library");
    return set == "cache" ? default_cache_kernels(target) : device_library_kernels(target);
}

void build(const Command& command) {
    if (!command.has("target")) throw UsageError("no target is named");
    set_jobs(command);
    std::map<std::string, std::vector<Target>> outputs;
    for (const std::string& name : command.all("target")) {
        const Target target = gpu_target(name);
        const std::string path = command.last("output", "rocfft_kernel_cache_" + target.name + ".db");
        check_output(path);
        outputs[path].push_back(target);
    }
    const std::unique_ptr<KernelStore> build_cache = open_build_cache(command);
    for (const auto& [path, targets] : outputs) {
        std::vector<StoredKernel> kernels;
        for (const Target& target : targets) {
            std::ranges::move(build_kernels(target.name, wanted_kernels(command, target), *build_cache),
                              std::back_inserter(kernels));
        }
        write_store(path, std::move(kernels));
    }
}

void act_on_files(const Command& command) {
    if (command.words.empty()) throw UsageError("no file is named");
    if (command.has("merge") && !command.has("output")) throw UsageError("--merge needs --output");
    std::vector<StoredKernel> merged;
    for (const std::string& path : command.words) {
        if (command.has("list")) list_store(path);
        if (command.has("verify")) fmt::print("{}: {} sound kernels\n", path, verified_kernels(path).size());
        if (command.has("merge")) std::ranges::move(verified_kernels(path), std::back_inserter(merged));
    }
    if (command.has("merge")) write_store(command.last("output"), std::move(merged));
}

void run(Command command) {
    if (command.has("help")) {
        std::fputs(usage, stdout);
    } else if (command.has("list") || command.has("verify") || command.has("merge")) {
        act_on_files(command);
    } else {
        if (!command.words.empty()) translate_positional(command);
        build(command);
    }
}

}  // namespace
}  // namespace splitfft

int main(int count, char** words) {
    int status = 1;
    try {
        splitfft::run(splitfft::parse(count, words));
        status = 0;
    } catch (const splitfft::UsageError& error) {
        fmt::print(stderr, "rocfft_aot_helper: {}\n{}", error.what(), splitfft::usage);
    } catch (const std::exception& error) {
        fmt::print(stderr, "rocfft_aot_helper: {}\n", error.what());
    }
    splitfft::release_compilers();
    return status;
}
