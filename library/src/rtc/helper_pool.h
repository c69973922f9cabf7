// The rocfft_rtc_helper processes. Each serves many requests, because a compiler takes 100 ms or more to start.
#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "rtc/compile_request.h"

namespace splitfft {

// The helper's path, unless there is none or the environment forbids it.
std::optional<std::string> find_rtc_helper();

int usable_cores();
// How many helpers may run at once.
int helper_limit();

class HelperPool {
  public:
    HelperPool();
    ~HelperPool();

    // Waits for a free helper. Throws CompilerUnavailable, or Error if the compiler crashes, hangs or refuses.
    std::string compile(const std::string& program, const CompileRequest& request);
    // Stops idle helpers, and gives compilers that hung another chance.
    void reset();

  private:
    class Helper;
    class Turn;

    void count_hang(const CompileRequest& request, bool hung);

    std::mutex mutex_;
    std::condition_variable turn_ended_;
    int busy_ = 0;
    std::list<std::unique_ptr<Helper>> idle_;
    std::map<std::pair<Compiler, std::string>, int> hangs_in_a_row_;  // for each target
};

}  // namespace splitfft
