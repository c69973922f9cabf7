// What plans look like, for every known family of GPUs. Nothing runs.
#include <gtest/gtest.h>

#include <algorithm>

#include "plan/gpu/launch.h"
#include "plan/plan.h"
#include "support/error.h"

namespace splitfft::test {
namespace {

Problem packed(const std::vector<Index>& lengths, Index batch = 1, Precision precision = Precision::f32) {
    Problem problem{.precision = precision};
    Index stride = 1;
    for (const Index length : lengths) {
        problem.axes.push_back({length, stride, stride, AxisKind::complex});
        stride *= length;
    }
    problem.axes.push_back({batch, stride, stride});
    return problem;
}

std::vector<Pass> passes_of(const Plan& plan) {
    std::vector<Pass> all;
    for (const Sweep& sweep : plan.sweeps) all.insert(all.end(), sweep.passes.begin(), sweep.passes.end());
    return all;
}

std::size_t count_passes(const Problem& problem, const char* target, const Preferences& preferences = {}) {
    return passes_of(make_plan(problem, gpu_target(target), preferences)).size();
}

TEST(Shape, TripsThroughMemory) {
    for (const char* target : {"gfx90a", "gfx942", "sm_80", "sm_90"}) {
        SCOPED_TRACE(target);
        for (const Index length : {17, 1001, 2039, 6561, 8192})
            EXPECT_EQ(count_passes(packed({length}, 100), target), 1) << length;
        for (const Index length : {50000, 531441, 1 << 20})
            EXPECT_EQ(count_passes(packed({length}, 4), target), 2) << length;
        EXPECT_EQ(count_passes(packed({100003}), target), 3);
        EXPECT_EQ(count_passes(packed({80, 60}, 100), target), 1);
        EXPECT_EQ(count_passes(packed({144, 144, 144}), target), 2);
    }
}

TEST(Shape, OutOfPlaceNeedsNoWorkBuffer) {
    for (const Problem& problem : {packed({1 << 20}), packed({1000, 1000}), packed({128, 128, 128})})
        EXPECT_EQ(make_plan(problem, gpu_target("gfx90a")).work_bytes, 0);
}

TEST(Shape, AnInputThatOverlapsItselfIsNeverScratch) {
    for (const Index pitch : {2049, 1000, 0}) {
        const Problem problem{.axes = {{4096, 1, 1, AxisKind::halved}, {4096, pitch, 4096, AxisKind::complex}},
                              .operation = Operation::inverse,
                              .out = {Format::real},
                              .may_overwrite_input = true};
        EXPECT_EQ(make_plan(problem, gpu_target("gfx90a")).work_bytes > 0, pitch < 2049) << pitch;
    }
}

TEST(Shape, KernelsDoNotDependOnTheBatchOrTheDirection) {
    const auto name = [](const Problem& problem) {
        return kernel_spec(*passes_of(make_plan(problem, gpu_target("gfx90a"))).at(0).launch).name;
    };
    for (const Index length : {8, 100, 4096}) {
        Problem inverse = packed({length}, 100000);
        inverse.operation = Operation::inverse;
        EXPECT_EQ(name(packed({length})), name(inverse));
        EXPECT_EQ(name(packed({length}, 7)), name(inverse));
    }
}

TEST(Shape, PreferencesAreFollowed) {
    const Problem problem = packed({65536}, 1000);
    EXPECT_EQ(count_passes(problem, "sm_90"), 2);
    EXPECT_EQ(count_passes(problem, "sm_90", {.clusters = true}), 1);
    EXPECT_EQ(count_passes(problem, "sm_80", {.clusters = true}), 2);
    EXPECT_EQ(make_plan(problem, gpu_target("sm_90"), {.chunk_bytes = Index{10} * 65536 * 8}).sweeps.at(0).repeats,
              100);
}

TEST(Shape, EveryLaunchFitsItsTarget) {
    const std::vector<std::vector<Index>> shapes{{1},     {31},     {961},     {4099},     {12288},     {24576},
                                                 {65537}, {510510}, {1 << 30}, {120, 120}, {37, 41, 43}};
    for (const char* name :
         {"gfx803", "gfx906", "gfx950", "gfx1030", "gfx1201", "sm_75", "sm_86", "sm_100", "sm_120"}) {
        const Target target = gpu_target(name);
        for (std::size_t i = 0; i < 2 * shapes.size(); ++i) {
            const Problem problem = packed(shapes[i / 2], 3, i % 2 == 0 ? Precision::f32 : Precision::f64);
            for (const bool any_length : {false, true}) {
                for (const Pass& pass : passes_of(make_plan(problem, target, {.any_length = any_length}))) {
                    EXPECT_LE(pass.launch->shared_bytes, target.shared_bytes) << name;
                    EXPECT_LE(pass.launch->threads, any_length ? any_length_threads : 1024) << name;
                }
            }
        }
    }
}

TEST(Shape, UnknownTargetsAreRefused) {
    for (const char* name : {"", "gfx", "sm_", ":xnack-", "sm_9 0", "cpu"})
        EXPECT_THROW(gpu_target(name), Error) << name;
    EXPECT_EQ(gpu_target("gfx90a:sramecc+:xnack-").name, "gfx90a");
}

}  // namespace
}  // namespace splitfft::test
