// Results of the transforms that rocfft_plan_create makes.
#include <dlfcn.h>
#include <fmt/core.h>

#include <numbers>

#include "common/reference.h"
#include "hard_cases.h"
#include "random_cases.h"
#include "support.h"

namespace tests {
namespace {

Values run(Job& job, const Values& input) {
    job.input().write(input);
    return job.run();
}

class HardCase : public testing::TestWithParam<std::string> {};

TEST_P(HardCase, IsRight) { expect_right(GetParam()); }

std::vector<std::string> hard_case_lines() {
    std::vector<std::string> lines;
    for (const SuiteRow& row : parse_suite(hard_cases, "hard-cases.txt")) lines.push_back(row.text);
    return lines;
}

INSTANTIATE_TEST_SUITE_P(Accuracy, HardCase, testing::ValuesIn(hard_case_lines()), [](const auto& parameter) {
    std::string name = parameter.param;
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return name;
});

TEST(Accuracy, RandomLayouts) {
    RandomCases cases(seed(), is_cpu() ? 1 << 16 : 1 << 13);
    for (std::size_t left = case_count(300, 10); left > 0; --left) expect_right(cases.plain());
}

TEST(Accuracy, EveryShortLength) {
    for (std::size_t length = 1; length <= (is_cpu() ? 200 : 1); ++length) {
        for (const char* type : {"c2c f32 op", "c2ci f64 ip", "r2c f64 op", "c2r f32 ip"})
            expect_right(fmt::format("{} {} batch=33", type, length));
    }
}

TEST(Accuracy, LongAndPrimeLengths) {
    for (const char* line : {"c2c f32 ip 16384", "c2ci f64 op 43008", "r2c f32 op 131072", "c2r f64 op 1009 batch=2"})
        expect_right(line);
    if (!is_cpu()) return;
    for (const char* line : {"c2c f32 op 1048576", "c2r f32 ip 1000000", "c2ci f64 ip 65537", "r2c f64 op 177147"})
        expect_right(line);
}

TEST(Accuracy, PlanarOnEitherSide) {
    expect_right("c2c f32 ip 60 batch=5 iplanar oplanar ioffset=1x4 ooffset=1x4 scale=0.3");
    expect_right("c2ci f16 op 60 batch=5 oplanar");
    expect_right("c2r f64 op 18x10 iplanar ioffset=2x0");
}

TEST(Accuracy, InPlaceWithUnlikeLayouts) {
    expect_right("c2c f32 ip 48 batch=40 istride=40 idist=1 ostride=1 odist=48");
}

TEST(Accuracy, InstantEffort) {
    expect_right("c2c f32 op 770 batch=3 instant");
    if (is_cpu()) expect_right("r2c f64 op 202x6 instant");
}

TEST(Accuracy, RealInverseIgnoresImaginaryEnds) {
    Job job(parse_case("c2r f32 op 8 scale=0.125"));
    expect_near(run(job, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}}), {0, -1.2071, 0.5, -0.2071}, 1e-4);
}

// The sums reach 131072, twice the largest half.
TEST(Accuracy, HalfIsScaledBeforeItIsNarrowed) {
    Job job(parse_case(fmt::format("r2c f16 op 64x64x64 scale={}", 1.0 / (64 * 64 * 64))));
    Values input = job.input().read();
    for (auto& value : input) value += 0.5;
    job.input().write(input);
    expect_right(job);
    EXPECT_NEAR(job.download(End::output).read()[0].real(), 0.5, 0.01);
}

// These need no other library: together they pin the transform down.
class Identities : public testing::TestWithParam<std::size_t> {
  protected:
    std::complex<long double> root(std::size_t power) const {
        return std::polar(1.0L, -2 * std::numbers::pi_v<long double> * (power % length) / length);
    }
    Values random_values(std::uint64_t which) {
        forward.input().fill_random(seed() + which);
        return forward.input().read();
    }
    static double error(const Values& actual, const Values& expected) {
        return error_in_epsilons(actual, expected, rocfft_precision_double);
    }

    std::size_t length = GetParam();
    Job forward{parse_case(fmt::format("c2c f64 op {}", length))};
};

TEST_P(Identities, AnImpulseGivesTheRoots) {
    Values impulse(length), roots(length);
    impulse[7] = 1;
    for (std::size_t k = 0; k < length; ++k) roots[k] = root(7 * k);
    EXPECT_LT(error(run(forward, impulse), roots), 4);
}

TEST_P(Identities, Linearity) {
    const Values a = random_values(1), b = random_values(2), of_a = run(forward, a), of_b = run(forward, b);
    const std::complex<long double> weight(0.75, -2);
    Values sum(length), expected(length);
    for (std::size_t k = 0; k < length; ++k) sum[k] = a[k] + weight * b[k], expected[k] = of_a[k] + weight * of_b[k];
    EXPECT_LT(error(run(forward, sum), expected), 6);
}

TEST_P(Identities, AShiftTurnsThePhases) {
    Values input = random_values(3), expected = run(forward, input);
    std::ranges::rotate(input, input.end() - 5);
    for (std::size_t k = 0; k < length; ++k) expected[k] *= root(5 * k);
    EXPECT_LT(error(run(forward, input), expected), 6);
}

TEST_P(Identities, RoundTrip) {
    Job inverse(parse_case(fmt::format("c2ci f64 op {} norm=backward", length)));
    const Values input = random_values(4);
    EXPECT_LT(error(run(inverse, run(forward, input)), input), 6);
}

INSTANTIATE_TEST_SUITE_P(Accuracy, Identities, testing::Values(360, 251), testing::PrintToStringParamName());

TEST(Repeatability, TheBitsAreTheSameWithAnyNumberOfThreads) {
    const auto set_threads = reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "omp_set_num_threads"));
    const auto get_threads = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "omp_get_max_threads"));
    ASSERT_TRUE(set_threads != nullptr && get_threads != nullptr);
    const int usual = get_threads();
    const auto lines = is_cpu() ? std::vector{"c2c f32 op 1000 batch=301", "r2c f64 op 100x90x50", "c2c f32 ip 262144",
                                              "c2r f32 op 21401 batch=9"}
                                : std::vector{"c2c f64 op 360", "c2c f32 ip 50000"};
    for (const char* line : lines) {
        std::vector<Bytes> first;
        for (const int threads : {1, 1, 2, 5}) {
            set_threads(threads);
            Job job(parse_case(line));
            job.execute();
            if (first.empty()) first = job.download(End::output).planes;
            EXPECT_TRUE(job.download(End::output).planes == first) << line << " with " << threads << " threads";
        }
    }
    set_threads(usual);
}

// Odd real lengths tempt a library to pair two transforms in one complex one.
TEST(Repeatability, OneTransformOfABatchLeavesTheOthersAlone) {
    for (const char* line :
         {"r2c f32 op 45 batch=6", "c2r f32 op 15x9 batch=6", "r2r f32 op 21 batch=6", "rconv f32 op 45 batch=6"}) {
        Job job(parse_case(line));
        const Values usual_input = job.input().read(), usual = job.run();
        for (const long double factor : {1e6L, std::nanl("")}) {
            Values input = usual_input;
            for (std::size_t index = 0; index < input.size(); ++index)
                input[index] *= index * 6 / input.size() == 2 ? factor : 1;
            Values output = run(job, input);
            const auto spoiled = std::ssize(output) / 6;
            std::copy_n(usual.begin() + 2 * spoiled, spoiled, output.begin() + 2 * spoiled);
            EXPECT_TRUE(output == usual) << line << " with one transform times " << factor;
        }
    }
}

}  // namespace
}  // namespace tests
