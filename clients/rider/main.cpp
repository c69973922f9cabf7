// rocfft-rider, also installed as rocfft-bench: times, verifies or explains one transform.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "options.h"
#include "report.h"
#include "spread.h"
#include "timing.h"
#include "tune.h"

using namespace client;
using namespace rider;

namespace {

// The plan on paper also has the library check the transform, before anything is allocated for it.
bool fits_in_memory(const Options& options) {
    const rocfft_ext_device_info device = current_device_info();
    const Transform& transform = options.transform;
    const std::size_t work = work_bytes(make_plan(transform, device.target).get());
    const Layout in = layout_of(transform, End::input), out = layout_of(transform, End::output);
    const std::size_t input = std::max(in.buffer_bytes(), options.job.input_bytes) * in.planes();
    const std::size_t output = std::max(out.buffer_bytes(), options.job.output_bytes) * out.planes();
    // The rider keeps the input on the host too, and the reference takes a few arrays of long doubles.
    const std::size_t host =
        input +
        (options.verify ? input + output + 4 * sizeof(Values::value_type) * std::max(in.count(), out.count()) : 0);
    const std::size_t needed = work + (transform.in_place ? std::max(input, output) : input + output) +
                               (current_backend() == rocfft_ext_backend_cpu ? host : 0);
    if (needed <= device.free_bytes) return true;
    constexpr double gibibyte = 1 << 30;
    fmt::print("SKIPPED: Problem size ({:.2f} GiB) exceeds the {:.2f} GiB that the device has free.\n",
               static_cast<double>(needed) / gibibyte, static_cast<double>(device.free_bytes) / gibibyte);
    return false;
}

bool run(const Options& options) {
    const Transform& transform = options.transform;
    if (options.device) rocfft::check(rocfft_ext_set_device(*options.device));
    const Ranks ranks;
    if (is_spread(options, ranks)) return run_spread(options, ranks);
    if (options.explain) {
        const rocfft::PlanHandle plan = make_plan(transform, options.target);
        if (options.verbosity >= 1) rocfft::check(rocfft_plan_get_print(plan.get()));
        fmt::print("{}", explain(plan.get()));
        return true;
    }
    print_header(options);
    if (!fits_in_memory(options)) return options.skip_if_too_large && !options.verify;
    if (!options.tuning_file.empty()) return tune(options);

    Job job(transform, options.job);
    if (options.ramp_input) job.input().fill_ramp();
    job.upload();
    if (options.verbosity >= 1) rocfft::check(rocfft_plan_get_print(job.plan()));
    if (options.verbosity >= 2) print_values("Input", job.input().read(), job.input().layout.real);
    const auto refill = [&] {
        if (transform.in_place || transform.overwrite_input) job.upload();
    };
    const std::vector<double> milliseconds = time_executions(options.trials, refill, [&] { job.execute(); });
    if (options.verbosity >= 3) {
        const HostArray output = job.download(End::output);
        print_values("Output", output.read(), output.layout.real);
    }
    print_times(transform, milliseconds);
    if (!options.verify) return true;
    const Verdict verdict = job.verify();
    print_verdict(verdict);
    return verdict.is_right();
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
        std::fprintf(stderr, "rocfft-rider: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
