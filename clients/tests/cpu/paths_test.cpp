// Where the CPU has two ways to run one plan, they must agree.
#include <gtest/gtest.h>
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#include "device/complex.h"
#include "runtime/device.h"

namespace splitfft {
namespace {

// All of the output's buffer, gaps included.
template <class T>
std::vector<T> result_of(const Executable& executable, const Problem& problem, Callback load = {}) {
    Index elements = 8;
    for (const Axis& axis : problem.axes) elements += (axis.length - 1) * std::max(axis.in_stride, axis.out_stride);
    std::vector<T> in(2 * elements);
    for (Index i = 0; i < std::ssize(in); ++i) in[i] = T(i * i % 1009) / 1009 - T(0.5);
    std::vector<T> out = in;
    std::vector<std::byte> work(executable.plan().work_bytes);
    executable.run({.input = {problem.in_place ? out.data() : in.data()},
                    .output = {out.data()},
                    .filter = in.data(),
                    .work = work.data(),
                    .load = load});
    return out;
}

// Of any kind, with just enough points for several threads.
Problem large_problem(std::mt19937& random) {
    const auto below = [&](Index count) { return Index(random() % count); };
    const bool cosines = below(4) == 0, real = !cosines && below(2) == 0;
    Problem problem{.operation = cosines ? Operation::forward : Operation(below(3)), .in_place = below(2) == 0};
    if (cosines || (real && problem.operation != Operation::inverse)) problem.in.format = Format::real;
    if (cosines || (real && problem.operation != Operation::forward)) problem.out.format = Format::real;
    const Index rank = 1 + below(2) * below(3), batch = below(2) == 0 ? 1 : 1 + below(20);
    const auto side = Index(std::pow(100000.0 / double(batch), 1.0 / double(rank)));
    Index stride = 1;
    for (Index a = 0; a <= rank; ++a) {
        const Index factor = below(2) == 0 ? 1 : Index(std::sqrt(side)) + below(8);
        Axis axis{a == rank ? batch : (side / factor + below(8)) * factor, stride, stride};
        if (a < rank) axis.kind = cosines ? AxisKind(int(AxisKind::dct1) + below(8)) : AxisKind::complex;
        if (a == 0 && real) axis.kind = AxisKind::halved;
        axis.filter_stride = a < rank && problem.operation == Operation::convolution ? stride : 0;
        // Rows of reals are padded to those of their spectrum.
        if (a > 0 && real && problem.in.format == Format::real) axis.in_stride *= 2;
        if (a > 0 && real && problem.out.format == Format::real) axis.out_stride *= 2;
        stride *= axis.kind == AxisKind::halved ? axis.length / 2 + 1 : axis.length;
        problem.axes.push_back(axis);
    }
    return problem;
}

// SPLITFFT_TEST_ROUNDS multiplies the count.
TEST(Paths, AnyNumberOfThreadsGivesTheSameBits) {
    const char* rounds = std::getenv("SPLITFFT_TEST_ROUNDS");
    for (int seed = 0; seed < 30 * (rounds != nullptr ? std::stoi(rounds) : 1); ++seed) {
        std::mt19937 random(seed);
        const Problem problem = large_problem(random);
        const std::unique_ptr<Executable> executable = cpu_device()->prepare(problem, {});
        omp_set_num_threads(1);
        const std::vector<float> alone = result_of<float>(*executable, problem);
        omp_set_num_threads(2 + seed % 3);
        const std::vector<float> together = result_of<float>(*executable, problem);
        EXPECT_EQ(std::memcmp(alone.data(), together.data(), alone.size() * sizeof(float)), 0)
            << "seed " << seed << ", " << explain(executable->plan(), cpu_device()->target());
    }
}

// A callback makes every row go through a tile.
template <class T>
void check_short_rows(Precision precision) {
    const auto load = [](Complex<T>* buffer, std::size_t offset, void*, void*) { return buffer[offset]; };
    for (Index length = 2; length <= 17; ++length) {
        for (int variant = 0; variant < 4; ++variant) {
            const Index batch = variant == 0 ? 64 : 601, gap = variant == 3 ? 5 : 0;
            const Problem problem{.axes = {{length, 1, 1, AxisKind::complex},
                                           {batch, length, length},
                                           {2, batch * length + gap, batch * length + gap}},
                                  .operation = variant % 2 == 0 ? Operation::forward : Operation::inverse,
                                  .precision = precision,
                                  .in = {.offsets = {variant}},
                                  .out = {.offsets = {2}},
                                  .in_place = variant == 2,
                                  .scale = variant == 0 ? 1 : -0.3};
            const std::unique_ptr<Executable> executable = cpu_device()->prepare(problem, {});
            const std::vector<T> direct = result_of<T>(*executable, problem);
            const std::vector<T> tiled = result_of<T>(*executable, problem, {reinterpret_cast<void*>(+load)});
            const auto is_near = [](T a, T b) { return std::abs(a - b) <= 16 * std::numeric_limits<T>::epsilon(); };
            EXPECT_TRUE(std::ranges::equal(direct, tiled, is_near)) << "length " << length << ", variant " << variant;
        }
    }
}

TEST(Paths, ShortRowsComeOutAsTheyDoThroughATile) {
    check_short_rows<float>(Precision::f32);
    check_short_rows<double>(Precision::f64);
}

}  // namespace
}  // namespace splitfft
