// Runs transforms through any librocfft, checks them against long-double FFTW and prints what they cost.
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "check.h"
#include "common/words.h"
#include "draw.h"

namespace {

using client::SuiteRow;

constexpr const char* usage =
    "usage: fftcheck LIBROCFFT [--cold] [FILE | 'CASE' | --random COUNT SEED | --like FILE COUNT SEED]...";

struct Request {
    std::string library;
    std::vector<SuiteRow> rows;
    bool cold = false;
};

Request read_arguments(const std::vector<std::string>& words) {
    auto next = words.begin();
    const auto take = [&] { return next == words.end() ? throw std::invalid_argument(usage) : *next++; };
    Request request{take()};
    const auto add = [&](const std::vector<SuiteRow>& rows) {
        std::ranges::copy(rows, std::back_inserter(request.rows));
    };
    do {
        if (const std::string word = take(); word == "--cold") {
            request.cold = true;
        } else if (word == "--random" || word == "--like") {
            const auto suite = word == "--like" ? client::read_suite(take()) : std::vector<SuiteRow>{};
            const std::size_t count = client::parse_size(take());
            if (count > 1000000) throw std::invalid_argument("at most a million cases can be drawn");
            std::mt19937 random(client::parse_size(take()));
            add(word == "--like" ? gpusim::draw_like(suite, count, random) : gpusim::draw_layouts(count, random));
        } else if (word.starts_with('-')) {
            throw std::invalid_argument(usage);
        } else if (std::error_code ignored;
                   word.find(' ') == std::string::npos || std::filesystem::exists(word, ignored)) {
            add(client::read_suite(word));
        } else {
            add(client::parse_suite(word, "argument"));
        }
    } while (next != words.end());
    if (request.rows.empty()) throw std::invalid_argument("there is no transform to check");
    return request;
}

[[noreturn]] void run_and_exit(const Request& request, const SuiteRow& row) {
    gpusim::Report report;
    try {
        report = gpusim::check(request.library, row.transform);
    } catch (const std::exception& failure) {
        report.row = std::string("FAILED\t") + failure.what();
    }
    fmt::print("{}\t{}\n", row.text, report.row);
    std::fflush(stdout);
    std::exit(report.right ? 0 : 1);
}

// Each case gets a process of its own, so that a crash is one row and plan times are a new process's.
bool run_apart(const Request& request, const SuiteRow& row) {
    std::string folder = std::filesystem::temp_directory_path() / "fftcheck-XXXXXX";
    if (request.cold && mkdtemp(folder.data()) != nullptr)
        setenv("ROCFFT_RTC_CACHE_PATH", (folder + "/cache.db").c_str(), 1);
    std::fflush(stdout);
    if (fork() == 0) run_and_exit(request, row);
    int status = 1 << 8;
    wait(&status);
    if (WIFSIGNALED(status)) fmt::print("{}\tCRASHED\t{}\n", row.text, strsignal(WTERMSIG(status)));
    if (request.cold) std::filesystem::remove_all(folder);
    return status == 0;
}

}  // namespace

int main(int argc, char** argv) try {
    const Request request = read_arguments({argv + 1, argv + argc});
    fmt::print("#case\t{}\n", gpusim::columns);
    std::size_t passed = 0;
    for (std::string group; const SuiteRow& row : request.rows) {
        if (row.group != group) fmt::print("## {}\n", row.group);
        group = row.group;
        if (run_apart(request, row)) ++passed;
    }
    fmt::print("# {} passed, {} failed\n", passed, request.rows.size() - passed);
    return passed == request.rows.size() ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "fftcheck: {}\n", error.what());
    return 2;
}
