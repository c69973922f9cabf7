#include "rtc/compile.h"

#include <fmt/core.h>

#include <chrono>
#include <map>
#include <tuple>

#include "rtc/helper_pool.h"
#include "rtc/rtc_library.h"
#include "support/log.h"
#include "support/per_process.h"
#include "support/shared_cache.h"

namespace splitfft {
namespace {

class Compilers {
  public:
    std::string compile(const Compiler& compiler, const std::string& target, const KernelSource& kernel) {
        return *results_.get({compiler, target, kernel.key}, [&] {
            const auto start = std::chrono::steady_clock::now();
            auto code = std::make_shared<std::string>(run({compiler, target, kernel.text(), kernel.has_user_text}));
            const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
            log_line(Channel::rtc, fmt::format("{}: compiled for {} by {} in {:.0f} ms", kernel.name, target,
                                               compiler.name(), time.count()));
            return code;
        });
    }

    void release() {
        helpers_.reset();
        const std::lock_guard lock(unavailable_mutex_);
        unavailable_.clear();
    }

  private:
    std::string run(const CompileRequest& request) {
        const std::pair pair{request.compiler, request.target};
        if (const std::lock_guard lock(unavailable_mutex_); unavailable_.contains(pair)) {
            throw Error(unavailable_.at(pair));
        }
        try {
            if (const auto helper = find_rtc_helper()) return helpers_.compile(*helper, request);
            if (request.compiler.kind == CompilerKind::clang) throw CompilerUnavailable("it needs rocfft_rtc_helper");
            const std::lock_guard lock(in_process_mutex_);
            return compile_with_library(request, Risk::refuse);
        } catch (const CompilerUnavailable& error) {
            const std::lock_guard lock(unavailable_mutex_);
            unavailable_.emplace(pair, error.what());
            throw;
        }
    }

    SharedCache<std::tuple<Compiler, std::string, std::string>, std::string> results_;
    HelperPool helpers_;
    std::mutex in_process_mutex_, unavailable_mutex_;
    // Remembered, so that a machine with no compiler does not start a process for every plan.
    std::map<std::pair<Compiler, std::string>, std::string> unavailable_;
};

}  // namespace

std::string compile(const Compiler& compiler, const std::string& target, const KernelSource& kernel) {
    try {
        return per_process<Compilers>().compile(compiler, target, kernel);
    } catch (const Error& error) {
        throw CompileError(
            fmt::format("{} cannot compile {} for {}: {}", compiler.name(), kernel.name, target, error.what()));
    }
}

void release_compilers() { per_process<Compilers>().release(); }

}  // namespace splitfft
