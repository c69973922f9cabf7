// rocfft-perf-mpi [LENGTH [TRIALS]], under mpirun: times a complex cube in double precision beside FFTW-MPI, on the
// CPU with one thread a rank, in FFTW's own layouts. The two take turns, and their results must agree.
#include <fftw3-mpi.h>
#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <functional>
#include <random>

#include "common/spread_job.h"
#include "common/timing.h"
#include "common/words.h"

using namespace client;

namespace {

using Complex = std::complex<double>;

fftw_complex* as_fftw(const rocfft::MemoryHandle& memory) { return static_cast<fftw_complex*>(memory.get()); }

double milliseconds_of(const std::function<void()>& execute) {
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    execute();
    MPI_Barrier(MPI_COMM_WORLD);
    return (MPI_Wtime() - start) * 1e3;
}

// False if the results differ.
bool compare(const Ranks& ranks, std::size_t n, std::size_t trials, bool transposed, bool in_place) {
    const auto length = static_cast<std::ptrdiff_t>(n);
    std::ptrdiff_t planes = 0, first = 0;
    const std::size_t room =
        std::max<std::ptrdiff_t>(fftw_mpi_local_size_3d(length, length, length, MPI_COMM_WORLD, &planes, &first), 1);
    const std::size_t lower = first, upper = first + planes, count = planes * n * n;
    const auto allocate = [&] {
        return rocfft::create<rocfft::MemoryHandle>(rocfft_ext_malloc, room * sizeof(Complex));
    };
    const rocfft::MemoryHandle input = allocate(), separate = allocate();
    fftw_complex *const in = as_fftw(input), *const out = in_place ? in : as_fftw(separate);

    Transform transform = make_transform(rocfft_transform_type_complex_forward, {n, n, n});
    transform.precision = rocfft_precision_double;
    transform.in_place = in_place;
    transform.in.bricks =
        transform.out.bricks = {{{0, 0, lower, 0}, {n, n, upper, 1}, {1, n, n * n, count}, ranks.rank()}};
    if (transposed) transform.out.bricks = {{{0, lower, 0, 0}, {n, upper, n, 1}, {1, n * n, n, count}, ranks.rank()}};
    const rocfft::PlanHandle ours = make_spread_plan(transform, ranks);
    const std::unique_ptr<fftw_plan_s, decltype(&fftw_destroy_plan)> theirs(
        fftw_mpi_plan_dft_3d(length, length, length, in, out, MPI_COMM_WORLD, FFTW_FORWARD,
                             FFTW_MEASURE | (transposed ? FFTW_MPI_TRANSPOSED_OUT : 0)),
        fftw_destroy_plan);
    if (!theirs) throw std::runtime_error("FFTW-MPI gives no plan");
    void *inputs = in, *outputs = out;
    const std::array<std::function<void()>, 2> executions{
        [&] { rocfft::check(rocfft_execute(ours.get(), &inputs, &outputs, nullptr)); },
        [&] { fftw_execute(theirs.get()); }};

    std::vector<Complex> data(count);
    std::mt19937_64 random(ranks.rank());
    std::uniform_real_distribution<double> uniform(-0.5, 0.5);
    for (Complex& value : data) value = {uniform(random), uniform(random)};
    std::array<std::vector<double>, 2> times;
    std::array<std::vector<Complex>, 2> results;
    for (std::size_t trial = 0; trial <= trials; ++trial) {
        for (const std::size_t who : {0, 1}) {
            std::ranges::copy(data, reinterpret_cast<Complex*>(in));
            const double time = milliseconds_of(executions[who]);
            if (trial > 0) times[who].push_back(time);
            if (trial == 0)
                results[who].assign(reinterpret_cast<Complex*>(out), reinterpret_cast<Complex*>(out) + count);
        }
    }
    double difference = 0, size = 0;
    for (std::size_t i = 0; i < count; ++i)
        difference += std::norm(results[0][i] - results[1][i]), size += std::norm(results[1][i]);
    const double error = std::sqrt(ranks.sum(difference) / ranks.sum(size)) / 0x1p-52;
    const double our_time = median(times[0]), their_time = median(times[1]);
    if (ranks.rank() == 0) {
        fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.2f} | {:.1f} |\n", transposed ? "transposed slabs" : "slabs",
                   in_place ? "in place" : "out of place", our_time, their_time, their_time / our_time, error);
    }
    return error < 10;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const Ranks ranks;
        const std::size_t length = argc > 1 ? parse_size(argv[1]) : 256, trials = argc > 2 ? parse_size(argv[2]) : 11;
        if (!ranks.use_mpi() || argc > 3 || length < 2 || length > 8192 || trials == 0)
            throw std::invalid_argument("usage: mpirun -n RANKS rocfft-perf-mpi [LENGTH from 2 to 8192 [TRIALS]]");
        fftw_mpi_init();
        omp_set_num_threads(1);  // as FFTW has
        rocfft::check(rocfft_ext_set_backend(rocfft_ext_backend_cpu));
        if (ranks.rank() == 0) {
            fmt::print("{0}x{0}x{0} on {1} ranks, medians of {2}\n\n", length, ranks.size(), trials);
            fmt::print(
                "| Slabs to | Placement | splitfft, ms | FFTW-MPI, ms | Speed-up | Difference, epsilon "
                "|\n|---|---|---|---|---|---|\n");
        }
        bool agree = true;
        for (const bool transposed : {true, false})
            for (const bool in_place : {false, true}) agree &= compare(ranks, length, trials, transposed, in_place);
        return agree ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "rocfft-perf-mpi: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
