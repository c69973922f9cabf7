// ROCFFT_LAYER and rocfft_plan_get_print.
#include <gmock/gmock.h>

#include <functional>

#include "common/flags.h"
#include "common/reference.h"
#include "random_cases.h"
#include "support.h"

namespace tests {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

void set_up_and(const std::function<void()>& body) {
    check(rocfft_setup());
    body();
    check(rocfft_cleanup());
}

std::string log_of(const char* mask, const char* path_variable, const std::function<void()>& body) {
    const TemporaryFile file;
    {
        const ScopedVariable layer("ROCFFT_LAYER", mask), path(path_variable, file.path());
        set_up_and([] { rocfft_plan_get_print(nullptr); });
        set_up_and(body);
    }
    set_up_and([] {});
    return file.text();
}

void run_short_case() { Job(parse_case("c2c f64 op 360")).execute(); }

TEST(Logs, TraceHasEachCallAndError) {
    const std::string log = log_of("1", "ROCFFT_LOG_TRACE_PATH", [] {
        run_short_case();
        planning_status(parse_case("r2c f16 ip 4x0"));
    });
    EXPECT_TRUE(log.starts_with("rocfft_setup\n")) << "Setup must empty the file.";
    EXPECT_THAT(log,
                AllOf(HasSubstr("placement,notinplace,transform_type,complex_forward,precision,double,dimensions,1,"
                                "lengths,[360],number_of_transforms,1,"),
                      HasSubstr("lengths,[4,0]"), HasSubstr("\nrocfft_execute,plan,0x"),
                      HasSubstr("\nrocfft_plan_create,error,Axis 1 has length 0.\n"),
                      testing::Not(HasSubstr("rocfft_plan_get_print")), testing::EndsWith("\nrocfft_cleanup\n")));
}

TEST(Logs, ChannelsThatAreOffStaySilent) { EXPECT_EQ(log_of("0x80", "ROCFFT_LOG_TRACE_PATH", run_short_case), ""); }

TEST(Logs, PlanHasTheParametersAndPasses) {
    EXPECT_THAT(log_of("010", "ROCFFT_LOG_PLAN_PATH", run_short_case),
                AllOf(HasSubstr("lengths: 360\n"), HasSubstr("pass 1")));
}

TEST(Logs, ProfileHasALineForEachKernel) {
    const ScopedVariable bandwidth("ROCFFT_DEVICE_BW", "1600");
    EXPECT_THAT(
        log_of("0x4", "ROCFFT_LOG_PROFILE_PATH", run_short_case),
        ContainsRegex("^rocfft_execute,scheme,[^,]+,duration_ms,[0-9.]+,in_size,\\[[0-9,]+\\],total_size_bytes,11520,"
                      "exec_GB_s,[0-9.]+,max_mem_GB_s,1600.000,bw_efficiency_pct,[0-9.]+,kernel_index,0\n"));
}

TEST(Logs, RtcNamesTheKernelThatIsCompiled) {
    if (is_cpu()) GTEST_SKIP() << "The CPU compiles nothing.";
    const std::string log = log_of("32", "ROCFFT_LOG_RTC_PATH", [] { Job job(parse_case("c2c f32 op 22 callbacks")); });
    EXPECT_THAT(log, HasSubstr("fft_22_"));
}

// On the CPU, where planning compiles nothing.
std::string bench_log_of(const std::vector<Transform>& transforms) {
    check(rocfft_ext_set_backend(rocfft_ext_backend_cpu));
    std::string log = log_of("2", "ROCFFT_LOG_BENCH_PATH", [&] {
        for (const Transform& transform : transforms) make_plan(transform);
    });
    check(rocfft_ext_set_backend(rocfft_ext_backend_default));
    return log;
}

void expect_same_transform(const Transform& replayed, const Transform& original) {
    SCOPED_TRACE(case_line(original));
    for (const End end : {End::input, End::output}) {
        EXPECT_EQ(layout_of(replayed, end).extents, layout_of(original, end).extents);
        EXPECT_EQ(layout_of(replayed, end).buffer_bytes(), layout_of(original, end).buffer_bytes());
    }
    if (original.has_filter()) return;
    HostArray input(layout_of(original, End::input));
    input.fill_random(1);
    EXPECT_LT(error_in_epsilons(reference(replayed, input.read()), reference(original, input.read()),
                                rocfft_precision_double),
              1);
}

TEST(Logs, ABenchLineReplaysTheSameTransform) {
    RandomCases cases(seed(), 512);
    std::vector<Transform> originals, replayed;
    for (int round = 0; round < 20; ++round) {
        originals.insert(originals.end(), {cases.plain(), cases.any_axes(), cases.trigonometric(),
                                           cases.padded_and_cropped(), cases.convolution()});
    }
    const std::string log = bench_log_of(originals);
    EXPECT_TRUE(log.starts_with("rocfft-bench --length "));
    for (const SuiteRow& row : parse_suite(log, "the log", parse_any)) replayed.push_back(row.transform);
    ASSERT_EQ(replayed.size(), originals.size());
    EXPECT_EQ(bench_log_of(replayed), log);
    for (std::size_t index = 0; index < originals.size(); ++index)
        expect_same_transform(replayed[index], originals[index]);
}

TEST(Logs, PrintingAPlan) {
    const auto plan = make_plan(parse_case("r2c f64 op 8x6 batch=3 oplanar ooffset=1x2"), "cpu");
    testing::internal::CaptureStdout();
    check(rocfft_plan_get_print(plan.get()));
    EXPECT_EQ(
        testing::internal::GetCapturedStdout(),
        "precision: double\ntransform type: real forward\nresult placement: not in-place\ninput array type: real\n"
        "output array type: hermitian planar\ndimensions: 2\nlengths: 8, 6\nbatch size: 3\ninput offset: 0\n"
        "output offset: 1, 2\ninput strides: 1, 8\noutput strides: 1, 5\ninput distance: 48\noutput distance: 30\n");
}

}  // namespace
}  // namespace tests
