// rocfft-perf: times suites of transforms beside other libraries. docs/performance.md has the method.
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>

#include "worker.h"

using namespace splitfft::perf;

namespace {

template <class T>
std::span<T> shared_with_children(std::size_t count) {
    void* memory = mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    std::uninitialized_value_construct_n(static_cast<T*>(memory), count);
    return {static_cast<T*>(memory), count};
}

// Returns why the worker ended early, if it did.
std::optional<std::string> run_worker(const Settings& settings, Progress& progress, std::span<RowProgress> rows) {
    progress.busy.reset();
    progress.in_row = false;
    set_text(progress.last_words, "it ended the process");
    std::fflush(stdout);
    const pid_t worker = fork();
    if (worker < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (worker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        try {
            measure_rows(settings, progress, rows);
            set_text(progress.last_words, "");
        } catch (const std::exception& error) {
            set_text(progress.last_words, error.what());
        }
        std::fflush(stdout);
        _exit(0);
    }
    int status = 0;
    waitpid(worker, &status, 0);
    if (WIFSIGNALED(status)) return WTERMSIG(status) == SIGALRM ? "it hung" : strsignal(WTERMSIG(status));
    return progress.last_words[0] != '\0' ? std::optional<std::string>(progress.last_words.data()) : std::nullopt;
}

// Returns why it gave up, if it did.
std::optional<std::string> measure(const Settings& settings, Progress& progress, std::span<RowProgress> rows) {
    progress.start = std::chrono::steady_clock::now();
    while (std::optional<std::string> reason = run_worker(settings, progress, rows)) {
        const Contender culprit = progress.busy.value_or(ours);
        if (progress.in_row) {
            Measurement& measurement = rows[progress.row].by[culprit] = {Outcome::failed};
            set_text(measurement.reason, *reason);
            if (!progress.busy) ++progress.row;  // the row itself cannot be set up
            continue;
        }
        if (!progress.busy) return reason;
        if (culprit == ours || culprit == other_rocfft || settings.strict)
            return fmt::format("{} does not start: {}", contender_names[culprit], *reason);
        fmt::print(stderr, "rocfft-perf: going on without {}, which does not start: {}\n", contender_names[culprit],
                   *reason);
        progress.left_out[culprit] = true;
    }
    return std::nullopt;
}

Results results_of(const Settings& settings, const Progress& progress, std::span<const RowProgress> rows) {
    Results results{progress.title.data()};
    if (progress.row < rows.size())
        results.title += fmt::format("; stopped after {} of {} rows", progress.row, rows.size());
    for (std::size_t i = 0; i < progress.row; ++i) {
        const Row& row = settings.rows[i];
        results.rows.push_back(
            {row.group, row.text, row.small, row.transform.points(), rows[i].batch, rows[i].bytes, rows[i].by});
    }
    return results;
}

bool succeeded(const Results& results, bool strict) {
    const auto is_bad = [](const Measurement& m) {
        return m.outcome == Outcome::failed || m.outcome == Outcome::wrong;
    };
    return std::ranges::all_of(results.rows, [&](const RowResult& row) {
        return row.timed(ours) && !(strict && std::ranges::any_of(row.by, is_bad));
    });
}

void write_file(const std::filesystem::path& path, const std::string& text) {
    if (!(std::ofstream(path) << text << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace

int main(int argc, char** argv) try {
    const std::optional<Settings> settings = read_settings({argv + 1, argv + argc});
    if (!settings) return 0;
    const std::filesystem::path& folder = settings->output_folder;
    std::filesystem::create_directories(folder);
    if (access(folder.c_str(), W_OK) != 0) throw std::system_error(errno, std::generic_category(), folder.string());

    Progress& progress = shared_with_children<Progress>(1)[0];
    const std::span<RowProgress> rows = shared_with_children<RowProgress>(settings->rows.size());
    // A GPU that a peer has ruined for good must not cost the rows before that.
    const std::optional<std::string> failure = measure(*settings, progress, rows);
    if (failure && progress.row == 0) throw std::runtime_error(*failure);

    const Results results = results_of(*settings, progress, rows);
    fmt::print("\n{}\n", tables_of(results));
    write_file(folder / "results.csv", csv_of(results));
    write_file(folder / "results.md", tables_of(results));
    write_file(folder / "bandwidth.svg", plot_of(results));
    fmt::print("Wrote results.csv, results.md and bandwidth.svg in {}\n", folder.string());
    if (failure) throw std::runtime_error(*failure);
    return succeeded(results, settings->strict) ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "rocfft-perf: {}\n", error.what());
    return 2;
}
