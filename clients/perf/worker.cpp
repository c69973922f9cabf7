#include "worker.h"

#include <fmt/core.h>
#include <malloc.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>

#include "common/planning.h"
#include "common/timing.h"
#include "workbench.h"

namespace splitfft::perf {
namespace {

using namespace client;
using Clock = std::chrono::steady_clock;

constexpr std::size_t gpu_least_bytes = std::size_t{256} << 20, gpu_seconds = 420;
// In seconds. A GPU library may take long to start, from a cold disk or by compiling its own code.
constexpr unsigned gpu_patience = 30, gpu_start_patience = 120, host_patience = 900;
// In epsilons. Peers that take sines from the hardware are less accurate, and still right.
constexpr double our_error_limit = 10, peer_error_limit = 100;

class Worker {
  public:
    Worker(const Settings& settings, Progress& progress) : settings_(settings), progress_(progress) {
        omp_set_num_threads(settings.threads);
        if (backend_ == rocfft_ext_backend_cuda) enter_cuda_context();
        set_text(progress.title, title());
        load(ours, [] { return rocfft_planner(""); });
        load(copy, copy_planner);
        load(separate_steps, separate_steps_planner);
        if (!settings.other_rocfft.empty()) load(other_rocfft, [&] { return rocfft_planner(settings.other_rocfft); });
        if (backend_ == rocfft_ext_backend_cuda) load(cufft, cufft_planner);
        if (on_gpu()) load(vkfft, [&] { return vkfft_planner(settings.module_folder); });
        if (!on_gpu()) load(fftw, [&] { return fftw_planner(settings.threads); });
        if (!on_gpu()) load(mkl, [&] { return mkl_planner(settings.threads); });
    }

    bool has_time() const {
        const std::size_t seconds = settings_.seconds.value_or(on_gpu() ? gpu_seconds : INT32_MAX);
        return Clock::now() - progress_.start < std::chrono::seconds(seconds);
    }

    void measure(const Row& row, RowProgress& result) {
        attend_to(std::nullopt);
        const Transform transform = with_batch_for(row.transform, row.small ? 0 : least_bytes());
        result.batch = double(transform.batch());
        result.bytes = 2 * double(copied_bytes(transform));
        Workbench workbench(transform);

        struct Entrant {
            Contender contender;
            Run run;
            std::vector<double> microseconds;
        };
        std::vector<Entrant> entrants;
        for (int number = 0; number < contender_count; ++number) {
            const auto contender = Contender(number);
            Measurement& measurement = result.by[contender];
            if (!planners_[contender] || measurement.outcome == Outcome::failed) continue;
            attend_to(contender);
            if (Run run = prepare(contender, transform, workbench, measurement))
                entrants.push_back({contender, std::move(run)});
            measurement.memory /= result.bytes / 2;
        }
        // They take turns, each going first in its turn, so that drifts of the clock fall on all alike. The first
        // round only warms up.
        for (std::size_t round = 0; round <= settings_.runs && !entrants.empty(); ++round) {
            for (Entrant& entrant : entrants) {
                attend_to(entrant.contender);
                const double time = microseconds(workbench, entrant.run, row.small ? settings_.burst : 1);
                if (round > 0) entrant.microseconds.push_back(time);
            }
            std::ranges::rotate(entrants, entrants.begin() + 1);
        }
        for (auto& [contender, run, times] : entrants) {
            attend_to(contender);
            run = nullptr;
            Measurement& measurement = result.by[contender];
            measurement.microseconds = median(times);
            measurement.fastest = std::ranges::min(times);
            measurement.slowest = std::ranges::max(times);
            measurement.outcome = Outcome::timed;
        }
    }

  private:
    bool on_gpu() const { return backend_ != rocfft_ext_backend_cpu; }
    static bool is_simulated() { return current_device_info().name == std::string_view("gpusim"); }
    std::size_t least_bytes() const { return settings_.least_bytes.value_or(on_gpu() ? gpu_least_bytes : 0); }

    std::string title() const {
        const rocfft_ext_device_info device = current_device_info();
        if (is_simulated())
            return fmt::format("Simulated {}: these are the simulator's times, not a GPU's", device.target);
        if (on_gpu())
            return fmt::format("Measured on {} ({}), {} MiB of input", device.name, device.target, least_bytes() >> 20);
        return fmt::format("Measured on {}, {} thread{}", device.name, settings_.threads,
                           settings_.threads > 1 ? "s" : "");
    }

    // Says who is to blame if the process ends, which it does if they hang.
    void attend_to(std::optional<Contender> contender, unsigned patience = gpu_patience) {
        progress_.busy = contender;
        alarm(contender && quick_to_answer_ ? patience : host_patience);
    }

    // A first transform starts the library and its compiler, so that the first row's planning time is like the others'.
    void load(Contender contender, const std::function<Planner()>& find) {
        if (progress_.left_out[contender]) return;
        attend_to(contender, gpu_start_patience);
        planners_[contender] = find();
        if (!planners_[contender]) {
            fmt::print(stderr, "rocfft-perf: going on without {}, which was not found\n", contender_names[contender]);
            progress_.left_out[contender] = true;
            return;
        }
        const Transform transform = make_transform(rocfft_transform_type_complex_forward, {6});
        Workbench workbench(transform);
        if (const Run run = planners_[contender](transform, workbench.arrays())) workbench.error_of(run);
    }

    double bytes_in_use() const {
        if (on_gpu()) return -double(current_device_info().free_bytes);
        const struct mallinfo2 heap = mallinfo2();
        return double(heap.uordblks + heap.hblkhd);
    }

    // Empty unless it is planned and right.
    Run prepare(Contender contender, const Transform& transform, Workbench& workbench, Measurement& measurement) try {
        measurement = {};
        const double bytes_before = bytes_in_use();
        const auto start = Clock::now();
        Run run = planners_[contender](transform, workbench.arrays());
        if (!run || contender == copy) return run;
        measurement.plan_ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        measurement.error = workbench.error_of(run);
        measurement.memory = std::max(0.0, bytes_in_use() - bytes_before);
        if (measurement.error < (contender == ours ? our_error_limit : peer_error_limit)) return run;
        measurement.outcome = Outcome::wrong;
        set_text(measurement.reason, fmt::format("an error of {:.3g} epsilons", measurement.error));
        return {};
    } catch (const Unsupported& error) {
        measurement.outcome = Outcome::unsupported;
        set_text(measurement.reason, error.what());
        return {};
    }

    // The refill is still running when the calls are enqueued, so a large transform's time has no launch delay in it.
    double microseconds(const Workbench& workbench, const Run& run, std::size_t calls) const {
        workbench.refill();
        const double milliseconds = stopwatch_.milliseconds([&] {
            for (std::size_t call = 0; call < calls; ++call) run();
        });
        return 1e3 * milliseconds / double(calls);
    }

    const Settings& settings_;
    Progress& progress_;
    rocfft_ext_backend backend_ = current_backend();
    bool quick_to_answer_ = on_gpu() && !is_simulated();
    Stopwatch stopwatch_;
    std::array<Planner, contender_count> planners_;
};

// On paper, so that a mistake is reported before any time is spent.
void check_row(const Row& row, const std::string& target) try {
    if (row.transform.callbacks) throw std::runtime_error("the benchmark does not time callbacks; the rider does");
    make_plan(row.transform, target);
} catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", row.place, error.what()));
}

void print_row(const Row& row, const RowProgress& result) {
    std::string line = fmt::format("{:44}", row.text);
    for (int contender = 0; contender < contender_count; ++contender) {
        const Measurement& m = result.by[contender];
        if (m.outcome == Outcome::absent) continue;
        line +=
            fmt::format("  {} {}", contender_names[contender],
                        m.outcome == Outcome::timed ? fmt::format("{:.2f} us", m.microseconds) : name_of(m.outcome));
    }
    fmt::print("{}\n", line);
    std::fflush(stdout);
}

}  // namespace

void measure_rows(const Settings& settings, Progress& progress, std::span<RowProgress> rows) {
    const std::string target = current_device_info().target;
    for (const Row& row : std::span(settings.rows).subspan(progress.row)) check_row(row, target);
    Worker worker(settings, progress);
    progress.in_row = true;
    for (; progress.row < rows.size() && worker.has_time(); ++progress.row) {
        worker.measure(settings.rows[progress.row], rows[progress.row]);
        print_row(settings.rows[progress.row], rows[progress.row]);
    }
}

}  // namespace splitfft::perf
