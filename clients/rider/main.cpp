// rocfft-rider, also installed as rocfft-bench: times, verifies or explains one transform.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "common/spread_job.h"
#include "common/timing.h"
#include "options.h"
#include "report.h"
#include "spread.h"
#include "tune.h"

using namespace client;
using namespace rider;

namespace {

rocfft::PlanHandle plan_for(const Transform& transform, const Ranks& ranks, const std::string& target) {
    return transform.has_fields() ? make_spread_plan(transform, ranks, target) : make_plan(transform, target);
}

// On all ranks. The plan on paper also has the library check the transform, before anything is allocated for it.
bool fits_in_memory(const Options& options, const Ranks& ranks) {
    const rocfft_ext_device_info device = current_device_info();
    const bool is_cpu = current_backend() == rocfft_ext_backend_cpu;
    const Transform& transform = options.transform;
    const std::size_t work = work_bytes(plan_for(transform, ranks, device.target).get());
    // A side with a field has no strides or offsets of its own.
    const auto bytes_at = [&](End end, std::size_t least) {
        const Layout side = layout_of(transform, end);
        const std::size_t sharers = is_cpu ? ranks.size() : side.placing.bricks.size();
        if (!side.placing.bricks.empty()) return side.data_bytes() / sharers;
        return std::max(side.buffer_bytes(), least) * side.planes();
    };
    const std::size_t input = bytes_at(End::input, options.job.input_bytes);
    const std::size_t output = bytes_at(End::output, options.job.output_bytes);
    // The rider keeps the input on the host too, and the reference takes a few arrays of long doubles.
    const std::size_t count =
        std::max(layout_of(transform, End::input).count(), layout_of(transform, End::output).count());
    const std::size_t host = input + (options.verify ? input + output + 4 * sizeof(Values::value_type) * count : 0);
    const std::size_t one_job =
        work + (transform.in_place ? std::max(input, output) : input + output) + (is_cpu ? host : 0);
    const double needed = double(one_job) * (options.tuning_file.empty() ? 1 : 2), free = double(device.free_bytes);
    if (ranks.sum(needed > free ? 1 : 0) == 0) return true;
    fmt::print("SKIPPED: Problem size ({:.2f} GiB) exceeds the {:.2f} GiB that the device has free.\n",
               needed * 0x1p-30, free * 0x1p-30);
    return false;
}

// For a Job or a SpreadJob. The first execution only warms up.
bool time_and_verify(auto& job, const Options& options, const Ranks& ranks) {
    const Stopwatch stopwatch;
    std::vector<double> milliseconds(options.trials + 1);
    for (double& time : milliseconds) {
        if (options.transform.in_place || options.transform.overwrite_input) job.upload();
        ranks.sum(0);  // an execution ends on all ranks together, and this makes it begin so
        time = stopwatch.milliseconds([&] { job.execute(); });
    }
    if constexpr (requires { job.download(End::output); }) {
        if (options.verbosity >= 3) print_values("Output", job.download(End::output));
    }
    print_times(options.transform, {milliseconds.begin() + 1, milliseconds.end()});
    if (!options.verify) return true;
    const Verdict verdict = job.verify();
    print_verdict(verdict);
    return verdict.is_right();
}

bool run(Options options) {
    const Transform& transform = options.transform;
    if (options.device) rocfft::check(rocfft_ext_set_device(*options.device));
    const Ranks ranks;
    if (ranks.rank() != 0 && std::freopen("/dev/null", "w", stdout) == nullptr) return false;
    if (is_spread(options, ranks)) spread(options, ranks);
    const auto print_parameters = [&](rocfft_plan plan) {
        if (options.verbosity >= 1) rocfft::check(rocfft_plan_get_print(plan));
    };
    if (options.explain) {
        const rocfft::PlanHandle plan = plan_for(transform, ranks, options.target);
        print_parameters(plan.get());
        fmt::print("{}", explain(plan.get()));
        return true;
    }
    print_header(options);
    if (!fits_in_memory(options, ranks)) return options.skip_if_too_large && !options.verify;
    if (!options.tuning_file.empty()) return tune(options);
    if (transform.has_fields()) {
        SpreadJob job(transform, ranks);
        print_parameters(job.plan());
        return time_and_verify(job, options, ranks);
    }
    Job job(transform, options.job);
    if (options.ramp_input) {
        job.input().fill_ramp();
        job.upload();
    }
    print_parameters(job.plan());
    if (options.verbosity >= 2) print_values("Input", job.input());
    return time_and_verify(job, options, ranks);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const std::optional<Options> options = read_options({argv + 1, argv + argc});
        if (!options) return EXIT_SUCCESS;
        rocfft::check(rocfft_setup());
        const bool succeeded = run(*options);
        rocfft::check(rocfft_cleanup());
        return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::exception& error) {
        std::fflush(stdout);
        const bool is_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        std::fprintf(stderr, "rocfft-rider: %s\n", is_memory ? "the host is out of memory" : error.what());
        return EXIT_FAILURE;
    }
}
