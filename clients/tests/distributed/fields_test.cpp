// Fields through the public interface, on this machine's devices and on however many ranks run the program.
#include <dlfcn.h>
#include <gmock/gmock.h>
#include <gpusim/counters.h>

#include <cstdlib>

#include "common/spread_job.h"
#include "common/token.h"
#include "random_fields.h"

using namespace client;
using testing::AllOf;
using testing::HasSubstr;

namespace {

const Ranks* ranks = nullptr;

int device_count() {
    int count = 0;
    rocfft::check(rocfft_ext_get_device_count(&count));
    return count;
}

bool is_cpu() { return current_backend() == rocfft_ext_backend_cpu; }

void expect_right(Transform transform) {
    transform.instant = true;  // one set of kernels serves every size
    SCOPED_TRACE(token_of(transform));
    SpreadJob job(transform, *ranks);
    const Verdict verdict = job.verify();
    EXPECT_TRUE(verdict.is_right() && verdict.error < 4) << verdict.notes() << verdict.error;
}

// Slabs in and transposed slabs out, two on each rank.
Transform slabs(const Sizes& lengths, rocfft_transform_type type = rocfft_transform_type_complex_forward) {
    Transform transform = make_transform(type, lengths);
    transform.instant = true;
    const std::size_t count = 2 * static_cast<std::size_t>(ranks->size());
    transform.in.bricks = grid_bricks(transform, End::input, {1, 1, count, 1}, 2);
    transform.out.bricks = grid_bricks(transform, End::output, {1, count, 1, 1}, 2);
    for (Placing* side : {&transform.in, &transform.out})
        for (Brick& brick : side->bricks) brick.device %= device_count();
    return transform;
}

// The status, then the sentence.
template <typename Work>
std::string failure_of(Work work) {
    try {
        work();
    } catch (const rocfft::Error& error) {
        return std::to_string(error.status()) + ": " + error.what();
    }
    return "none";
}

std::string refusal_of(const Transform& transform) {
    return failure_of([&] { make_spread_plan(transform, *ranks); });
}

bool is_last_rank() { return ranks->rank() == ranks->size() - 1; }

TEST(Fields, RandomTilingsAgreeWithFftw) {
    const int first = 1000 * (ranks->size() + 4 * device_count());
    for (int seed = first; seed < first + (is_cpu() ? 300 / ranks->size() : 30); ++seed) {
        // Small messages make small transforms run in chunks.
        setenv("ROCFFT_MESSAGE_BYTES", seed % 2 == 0 ? "16" : "", 1);
        setenv("ROCFFT_MPI_GPU_AWARE", (seed / 2 + seed / 4 * ranks->rank()) % 2 == 0 ? "0" : "1", 1);
        expect_right(random_fields(seed, ranks->size(), device_count()));
    }
    unsetenv("ROCFFT_MESSAGE_BYTES");
    unsetenv("ROCFFT_MPI_GPU_AWARE");
}

TEST(Fields, OneSideMayBeAPlainBuffer) {
    if (ranks->use_mpi()) GTEST_SKIP() << "ranks need both fields";
    for (const End end : {End::input, End::output}) {
        Transform transform = slabs({12, 10, 8}, rocfft_transform_type_real_forward);
        transform.placing(end) = {.offsets = {3, 3}};
        transform.axes[1].*stride_member(end) = 15;
        expect_right(transform);
    }
}

TEST(Fields, HalfPrecisionDoesNotOverflowBetweenStages) {
    Transform transform = slabs({16, 16, 8});
    transform.precision = rocfft_precision_half;
    transform.scale = 1.0 / 2048;
    SpreadJob job(transform, *ranks);
    // The sum over one plane is too large for half precision.
    const std::vector<_Float16> thousands(2 * 2048 / job.buffers(End::input).size() / ranks->size(), 1000);
    if (8 % (2 * ranks->size()) != 0) GTEST_SKIP() << "the slabs are uneven";
    for (void* buffer : job.buffers(End::input))
        rocfft::check(rocfft_ext_memcpy(buffer, thousands.data(), 2 * thousands.size()));
    job.execute();
    _Float16 mean = 0;
    rocfft::check(rocfft_ext_memcpy(&mean, job.buffers(End::output)[0], sizeof mean));
    EXPECT_NEAR(static_cast<double>(mean), ranks->rank() == 0 ? 1000 : 0, 2);
}

TEST(Fields, BadTilingsAreNamed) {
    const Transform good = slabs({4, 48, 48});
    const std::size_t cut = good.in.bricks[0].upper[2];
    Transform bad = good;
    ++bad.in.bricks[0].upper[2];
    const std::string plane =
        "[0, 4) x [0, 48) x [" + std::to_string(cut) + ", " + std::to_string(cut + 1) + ") x [0, 1)";
    EXPECT_THAT(refusal_of(bad), AllOf(HasSubstr("1: In the input, brick 0 of rank 0"), HasSubstr("brick 1 of rank 0"),
                                       HasSubstr("overlap in " + plane)));
    bad = good;
    ++bad.in.bricks[1].lower[2];
    EXPECT_THAT(refusal_of(bad), HasSubstr("1: In the input, no brick holds " + plane + ", next to brick 0 of rank 0"));
    bad = good;
    ++bad.out.bricks[1].upper[0];
    EXPECT_THAT(refusal_of(bad), HasSubstr("In the output, brick 1 ends at (5, "));
    bad = good;
    bad.out.bricks[1].strides[1] = 1;
    EXPECT_THAT(refusal_of(bad), AllOf(HasSubstr("5: "), HasSubstr("Output elements overlap")));
    bad = good;
    bad.in.bricks[0].strides[1] = SIZE_MAX;
    EXPECT_THAT(refusal_of(bad), HasSubstr("5: "));
}

TEST(Fields, WhatCannotWorkIsRefused) {
    Transform bad = slabs({4, 8, 8});
    bad.in.planar = true;
    EXPECT_THAT(refusal_of(bad), HasSubstr("4: Fields do not work with planar data"));
    bad = slabs({4, 8, 8});
    bad.in_place = true;
    bad.out.bricks.push_back({Sizes(4), Sizes(4), Sizes(4)});
    EXPECT_THAT(refusal_of(bad), AllOf(HasSubstr("1: "), HasSubstr("In place")));

    const auto description = rocfft::create<rocfft::DescriptionHandle>(rocfft_plan_description_create);
    const auto field = rocfft::create<rocfft::FieldHandle>(rocfft_field_create);
    const Sizes lower{0, 0}, upper{8, 1}, strides{1, 8};
    rocfft_brick none = nullptr;
    for (const rocfft_status status : {rocfft_field_create(nullptr), rocfft_field_add_brick(field.get(), nullptr),
                                       rocfft_brick_create(&none, nullptr, upper.data(), strides.data(), 2, 0),
                                       rocfft_brick_create(&none, upper.data(), lower.data(), strides.data(), 2, 0),
                                       rocfft_brick_create(&none, lower.data(), upper.data(), strides.data(), 5, 0),
                                       rocfft_plan_description_add_infield(description.get(), field.get()),
                                       rocfft_plan_description_set_comm(description.get(), rocfft_comm_mpi, nullptr)})
        EXPECT_EQ(status, rocfft_status_invalid_arg_value);

    const auto brick =
        rocfft::create<rocfft::BrickHandle>(rocfft_brick_create, lower.data(), upper.data(), strides.data(), 2, 0);
    rocfft::check(rocfft_field_add_brick(field.get(), brick.get()));
    for (int i = 0; i < 2; ++i) rocfft::check(rocfft_plan_description_add_outfield(description.get(), field.get()));
    EXPECT_THAT(
        failure_of([&] { make_plan(make_transform(rocfft_transform_type_complex_forward, {8}), description.get()); }),
        HasSubstr("1: The output has 2 fields"));
}

TEST(Fields, IfOneRankFailsToPlanAllDo) {
    Transform bad = slabs({4, 8, 8});
    bad.out.bricks.back().device = 99;
    EXPECT_THAT(refusal_of(bad), AllOf(HasSubstr("99"), HasSubstr(is_last_rank() ? "" : "Rank ")));
    bad = slabs({4, 8, 8});
    if (is_last_rank()) bad.axes[1].length = 0;
    EXPECT_THAT(refusal_of(bad), AllOf(HasSubstr("3: "), HasSubstr("length 0")));
    bad = slabs({4, 8, 8});
    if (is_last_rank()) bad.precision = rocfft_precision_double;
    EXPECT_THAT(refusal_of(bad), HasSubstr(ranks->size() > 1 ? "The ranks plan different transforms" : "none"));
}

TEST(Fields, IfOneRankHasABadBufferAllFailAndThePlanLives) {
    SpreadJob job(slabs({4, 8, 8}), *ranks);
    void* const kept = job.buffers(End::output)[1];
    if (is_last_rank()) job.buffers(End::output)[1] = nullptr;
    EXPECT_THAT(failure_of([&] { job.execute(); }), AllOf(HasSubstr("2: "), HasSubstr("out_buffer[1] is null")));
    for (const End end : {End::input, End::output}) {
        job.buffers(End::output)[1] = is_last_rank() ? job.buffers(end)[0] : kept;
        EXPECT_THAT(failure_of([&] { job.execute(); }), HasSubstr("out_buffer[1] is also another brick's"));
    }
    job.buffers(End::output)[1] = kept;
    EXPECT_TRUE(job.verify().is_right());
}

TEST(Fields, InputsThatMayBeOverwrittenCannotShareABuffer) {
    Transform transform = slabs({4, 8, 8});
    transform.overwrite_input = true;
    SpreadJob job(transform, *ranks);
    job.buffers(End::input)[1] = job.buffers(End::input)[0];
    EXPECT_THAT(failure_of([&] { job.execute(); }), HasSubstr("in_buffer[1] is also another brick's"));
}

template <typename Function>
Function* simulator_hook(const char* name) {
    void* library = dlopen(current_backend() == rocfft_ext_backend_hip ? "libamdhip64.so.6" : "libcuda.so.1",
                           RTLD_LAZY | RTLD_NOLOAD);
    return library != nullptr && !is_cpu() ? reinterpret_cast<Function*>(dlsym(library, name)) : nullptr;
}

TEST(Fields, EachAllocationAndLaunchMayFailOnOneRankAndNothingLeaks) {
    const auto fail_after = simulator_hook<int(int)>("gpusim_fail_after");
    const auto take_counters = simulator_hook<gpusim_counters()>("gpusim_take_counters");
    if (fail_after == nullptr) GTEST_SKIP() << "it needs the simulator";
    setenv("ROCFFT_MPI_GPU_AWARE", "0", 1);  // so that pinned memory is allocated too
    int failures = 0;
    for (const auto type : {rocfft_transform_type_complex_forward, rocfft_transform_type_real_inverse}) {
        Transform transform = slabs({4, 8, 8}, type);
        transform.in_place = type == rocfft_transform_type_complex_forward;
        SpreadJob job(transform, *ranks);
        const std::size_t bytes = take_counters().device_bytes;
        for (int calls = 0;; ++calls, ++failures) {
            fail_after(is_last_rank() ? calls : -1);
            const std::string failure = failure_of([&] {
                rocfft::check(rocfft_execute(make_spread_plan(transform, *ranks).get(), job.buffers(End::input).data(),
                                             job.buffers(End::output).data(), nullptr));
            });
            const bool has_struck = ranks->sum(fail_after(-1) < 0 && is_last_rank()) > 0;
            EXPECT_EQ(ranks->sum(failure != "none"), has_struck ? ranks->size() : 0) << failure;
            EXPECT_EQ(take_counters().device_bytes, bytes) << failure;
            if (!has_struck) break;
        }
        EXPECT_TRUE(job.verify().is_right());
    }
    unsetenv("ROCFFT_MPI_GPU_AWARE");
    RecordProperty("failures", failures);
    EXPECT_GT(failures, 8);
}

TEST(Fields, APlanOnDevicesTakesLessThanOneShare) {
    const auto take_counters = simulator_hook<gpusim_counters()>("gpusim_take_counters");
    if (take_counters == nullptr) GTEST_SKIP() << "it needs the simulator";
    if (ranks->use_mpi()) GTEST_SKIP() << "the simulator counts pinned memory as the device's";
    const std::size_t before = take_counters().device_bytes;
    const rocfft::PlanHandle plan = make_spread_plan(slabs({128, 128, 128}), *ranks);
    EXPECT_LE(take_counters().device_bytes - before, std::size_t{128} * 128 * 128 * 8);
}

// Most of the input is never touched, and so takes no memory.
TEST(Huge, OneRankSendsAnotherMoreThan2GiB) {
    if (ranks->size() != 2 || !is_cpu()) GTEST_SKIP() << "it needs two CPU ranks";
    constexpr std::size_t length = 64, batch = (std::size_t{1} << 21) + 4096, count = length * batch;
    Transform transform = make_transform(rocfft_transform_type_complex_forward, {length}, batch);
    transform.precision = rocfft_precision_double;
    transform.in.bricks = {{{0, 0}, {length - 1, batch}, {1, length}, 0},
                           {{length - 1, 0}, {length, batch}, {1, 1}, 1}};
    transform.out.bricks = {{{0, 0}, {length, batch}, {1, length}, 1}};
    using Complex = std::complex<double>;
    const std::unique_ptr<void, decltype(&std::free)> input(std::calloc(count, sizeof(Complex)), std::free);
    const auto output = rocfft::create<rocfft::MemoryHandle>(rocfft_ext_malloc, count * sizeof(Complex));
    const Sizes marked{0, batch / 3, batch / 2 + 1, batch - 1};
    for (const std::size_t line : marked)
        static_cast<Complex*>(input.get())[line * length] = ranks->rank() == 0 ? line + 1 : 0;
    void *in = input.get(), *out = output.get();
    rocfft::check(rocfft_execute(make_spread_plan(transform, *ranks).get(), &in, &out, nullptr));
    for (const std::size_t line : ranks->rank() == 1 ? marked : Sizes())
        EXPECT_EQ(static_cast<Complex*>(out)[line * length + 5], Complex(line + 1));
}

}  // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const Ranks all;
    ranks = &all;
    // A rank that threw alone would leave the others waiting.
    GTEST_FLAG_SET(catch_exceptions, false);
    return RUN_ALL_TESTS();
}
