// What the interface refuses, and the odd arguments of real callers that it accepts.
#include <rocfft/rocfft-version.h>

#include <cmath>
#include <cstring>

#include "support.h"

namespace tests {
namespace {

constexpr rocfft_status bad_value = rocfft_status_invalid_arg_value;
constexpr auto unset = rocfft_array_type_unset;

// The raw arguments of rocfft_plan_create, for a plan on paper.
struct Call {
    int placement = rocfft_placement_notinplace, type = 0, precision = 0;
    Sizes lengths = {8};
    std::size_t batch = 1;
    int in_type = unset, out_type = unset;
    Sizes in_strides, out_strides;
    std::size_t in_distance = 0, out_distance = 0, in_offset = 0;

    rocfft_status status() const {
        const auto description = rocfft::create<rocfft::DescriptionHandle>(rocfft_plan_description_create);
        const std::array offsets{in_offset, in_offset};
        check(rocfft_plan_description_set_data_layout(description.get(), static_cast<rocfft_array_type>(in_type),
                                                      static_cast<rocfft_array_type>(out_type), offsets.data(), nullptr,
                                                      in_strides.size(), in_strides.data(), in_distance,
                                                      out_strides.size(), out_strides.data(), out_distance));
        check(rocfft_ext_plan_description_set_target(description.get(), "gfx90a"));
        auto* plan = reinterpret_cast<rocfft_plan>(description.get());
        const rocfft_status result = rocfft_plan_create(
            &plan, static_cast<rocfft_result_placement>(placement), static_cast<rocfft_transform_type>(type),
            static_cast<rocfft_precision>(precision), lengths.size(), lengths.data(), batch, description.get());
        EXPECT_EQ(plan == nullptr, result != rocfft_status_success);
        if (result == rocfft_status_success) rocfft_plan_destroy(plan);
        return result;
    }
};

TEST(Arguments, BadShapesAndEnumerators) {
    EXPECT_TRUE(is_refused(Call{.lengths = {}}.status(), rocfft_status_invalid_dimensions, "0 dimensions"));
    EXPECT_TRUE(
        is_refused(Call{.lengths = {2, 2, 2, 2}}.status(), rocfft_status_invalid_dimensions, "rocfft_ext_plan_create"));
    EXPECT_TRUE(is_refused(Call{.lengths = {4, 0}}.status(), rocfft_status_invalid_dimensions, "Axis 1 has length 0"));
    EXPECT_TRUE(is_refused(Call{.batch = 0}.status(), bad_value, "number of transforms"));
    EXPECT_TRUE(is_refused(Call{.placement = 2}.status(), bad_value, "placement"));
    EXPECT_TRUE(is_refused(Call{.type = 4}.status(), bad_value, "transform type"));
    EXPECT_TRUE(is_refused(Call{.precision = -1}.status(), bad_value, "precision"));
    EXPECT_TRUE(is_refused(Call{.in_strides = {1, 8}}.status(), rocfft_status_invalid_strides, "2 input strides"));
}

TEST(Arguments, EveryPairOfArrayTypes) {
    const std::array<Sizes, 4> inputs{{{0, 1}, {0, 1}, {2}, {3, 4}}}, outputs{{{0, 1}, {0, 1}, {3, 4}, {2}}};
    for (int combination = 0; combination < 2 * 4 * 7 * 7; ++combination) {
        const Call call{.placement = combination % 2,
                        .type = combination / 2 % 4,
                        .in_type = combination / 8 % 7,
                        .out_type = combination / 56};
        const auto suits = [](int type, const Sizes& types) {
            return type == unset || std::ranges::count(types, type) > 0;
        };
        const auto is_planar = [](int type) { return type == 1 || type == 4; };
        const bool is_legal =
            suits(call.in_type, inputs.at(call.type)) && suits(call.out_type, outputs.at(call.type)) &&
            (call.placement == rocfft_placement_notinplace || is_planar(call.in_type) == is_planar(call.out_type));
        EXPECT_EQ(call.status(), is_legal ? rocfft_status_success : rocfft_status_invalid_array_type) << combination;
    }
}

TEST(Arguments, SizesThatOverflowOrPassALimit) {
    constexpr std::size_t one = 1, most = SIZE_MAX;
    const auto dimensions = rocfft_status_invalid_dimensions;
    EXPECT_TRUE(is_refused(Call{.lengths = {most}}.status(), dimensions, "2^40"));
    EXPECT_TRUE(is_refused(Call{.lengths = {one << 32, one << 32}}.status(), dimensions, "2^40"));
    EXPECT_TRUE(is_refused(Call{.lengths = {one << 20}, .batch = (one << 20) + 1}.status(), dimensions, "2^40"));
    EXPECT_TRUE(is_refused(Call{.batch = one << 61}.status(), dimensions, "2^40"));
    EXPECT_TRUE(is_refused(Call{.in_strides = {one << 61}}.status(), rocfft_status_invalid_strides, "2^56"));
    EXPECT_TRUE(is_refused(Call{.out_strides = {most}}.status(), rocfft_status_invalid_strides, "2^56"));
    EXPECT_TRUE(is_refused(Call{.lengths = {2, 2}, .in_strides = {one << 56, one << 55}}.status(),
                           rocfft_status_invalid_strides, "2^56"));
    EXPECT_TRUE(
        is_refused(Call{.batch = 3, .in_distance = one << 63}.status(), rocfft_status_invalid_distance, "2^56"));
    EXPECT_TRUE(is_refused(Call{.in_offset = most}.status(), rocfft_status_invalid_offset, "2^56"));
    EXPECT_EQ((Call{.lengths = {one << 20}, .batch = one << 20}.status()), rocfft_status_success);
}

TEST(Arguments, OutputsThatOverlap) {
    const auto strides = rocfft_status_invalid_strides, distance = rocfft_status_invalid_distance;
    EXPECT_TRUE(is_refused(Call{.batch = 2, .out_distance = 7}.status(), distance, "overlap"));
    EXPECT_TRUE(is_refused(Call{.lengths = {8, 8}, .out_strides = {1, 0}}.status(), strides, "overlap"));
    EXPECT_TRUE(is_refused(Call{.lengths = {8, 8}, .out_strides = {6, 21}}.status(), strides, "overlap"));
    EXPECT_TRUE(is_refused(Call{.lengths = {4, 4, 4}, .out_strides = {4, 5, 7}}.status(), strides, "overlap"));
    // The default distance follows the last dimension, as in rocFFT.
    EXPECT_TRUE(is_refused(Call{.lengths = {8, 8}, .batch = 2, .out_strides = {8, 1}}.status(), distance, "overlap"));
    Job planar(parse_case("c2ci f16 op 60 batch=5 oplanar"));
    planar.buffers(End::output)[1] = planar.buffers(End::output)[0];
    EXPECT_TRUE(
        is_refused(rocfft_execute(planar.plan(), planar.buffers(End::input), planar.buffers(End::output), nullptr),
                   bad_value, "two planes"));
    // These interleave without meeting.
    expect_right("c2c f32 op 3 batch=2 ostride=2 odist=3");
}

TEST(Arguments, OneInputPlaneGivenTwiceMayOnlyBeRead) {
    const auto status_of = [](const char* line) {
        Job job(parse_case(line));
        job.buffers(End::input)[1] = job.buffers(End::input)[0];
        return rocfft_execute(job.plan(), job.buffers(End::input), job.buffers(End::output), nullptr);
    };
    EXPECT_EQ(status_of("c2r f32 op 60 iplanar"), rocfft_status_success);
    EXPECT_TRUE(is_refused(status_of("c2r f32 op 60 iplanar overwrite"), bad_value, "two planes"));
}

TEST(Arguments, NullPointers) {
    const std::size_t length = 8;
    std::size_t size = 0;
    rocfft_plan plan = nullptr;
    const auto create = [](rocfft_plan* into, const std::size_t* lengths) {
        return rocfft_plan_create(into, rocfft_placement_inplace, {}, {}, 1, lengths, 1, nullptr);
    };
    EXPECT_TRUE(is_refused(create(nullptr, &length), bad_value, "'plan'"));
    EXPECT_TRUE(is_refused(create(&plan, nullptr), bad_value, "'lengths'"));
    for (const rocfft_status status :
         {rocfft_execute(nullptr, nullptr, nullptr, nullptr), rocfft_plan_get_work_buffer_size(nullptr, &size),
          rocfft_get_version_string(nullptr, 30)})
        EXPECT_EQ(status, rocfft_status_failure);
    for (const rocfft_status status : {rocfft_plan_destroy(nullptr), rocfft_plan_description_destroy(nullptr),
                                       rocfft_execution_info_destroy(nullptr), rocfft_ext_free(nullptr),
                                       rocfft_ext_stream_destroy(nullptr), rocfft_ext_event_destroy(nullptr)})
        EXPECT_EQ(status, rocfft_status_success);
    for (const rocfft_status status : {rocfft_plan_get_print(nullptr),
                                       rocfft_plan_description_create(nullptr),
                                       rocfft_execution_info_create(nullptr),
                                       rocfft_plan_description_set_data_layout(nullptr, unset, unset, nullptr, nullptr,
                                                                               0, nullptr, 0, 0, nullptr, 0),
                                       rocfft_plan_description_set_scale_factor(nullptr, 1),
                                       rocfft_execution_info_set_stream(nullptr, nullptr),
                                       rocfft_execution_info_set_work_buffer(nullptr, &size, 8),
                                       rocfft_execution_info_set_load_callback(nullptr, nullptr, nullptr, 0),
                                       rocfft_execution_info_set_store_callback(nullptr, nullptr, nullptr, 0),
                                       rocfft_ext_get_backend(nullptr),
                                       rocfft_ext_get_device(nullptr),
                                       rocfft_ext_get_device_count(nullptr),
                                       rocfft_ext_get_device_info(nullptr),
                                       rocfft_ext_malloc(nullptr, 8),
                                       rocfft_ext_memcpy(nullptr, &size, 8),
                                       rocfft_ext_stream_create(nullptr),
                                       rocfft_ext_event_create(nullptr),
                                       rocfft_ext_event_record(nullptr, nullptr),
                                       rocfft_ext_event_elapsed(nullptr, nullptr, nullptr),
                                       rocfft_ext_plan_explain(nullptr, nullptr),
                                       rocfft_ext_plan_create(&plan, {}, {}, {}, 1, nullptr, nullptr),
                                       rocfft_ext_filter_plan_create(&plan, nullptr),
                                       rocfft_ext_plan_get_filter_size(nullptr, &size),
                                       rocfft_ext_execution_info_set_filter(nullptr, nullptr),
                                       rocfft_ext_execution_info_set_source_data(nullptr, nullptr, nullptr),
                                       rocfft_ext_plan_description_set_effort(nullptr, {}),
                                       rocfft_ext_plan_description_set_target(nullptr, "cpu")})
        EXPECT_EQ(status, bad_value);
}

TEST(Arguments, BadBuffers) {
    Job job(parse_case("c2c f64 op 360"));
    void *none = nullptr, **in = job.buffers(End::input), **out = job.buffers(End::output);
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), nullptr, out, nullptr), bad_value, "in_buffer"));
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), &none, out, nullptr), bad_value, "in_buffer[0]"));
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), in, nullptr, nullptr), bad_value, "out_buffer"));
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), in, &none, nullptr), bad_value, "out_buffer[0]"));
    EXPECT_TRUE(is_refused(rocfft_plan_get_work_buffer_size(job.plan(), nullptr), bad_value, "size_in_bytes"));
    if (current_backend() != rocfft_ext_backend_cuda) return;
    void* misaligned = static_cast<double*>(in[0]) + 1;
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), &misaligned, out, nullptr), bad_value, "aligned to 16"));
}

TEST(Arguments, BadOptions) {
    const auto description = rocfft::create<rocfft::DescriptionHandle>(rocfft_plan_description_create);
    const auto info = rocfft::create<rocfft::InfoHandle>(rocfft_execution_info_create);
    int local = 0;
    EXPECT_TRUE(is_refused(rocfft_plan_description_set_scale_factor(description.get(), NAN), bad_value, "finite"));
    EXPECT_TRUE(is_refused(rocfft_plan_description_set_scale_factor(description.get(), INFINITY), bad_value, "finite"));
    EXPECT_TRUE(is_refused(rocfft_ext_plan_description_set_load_source(description.get(), "", "f; g"), bad_value,
                           "identifier"));
    EXPECT_TRUE(
        is_refused(rocfft_execution_info_set_store_callback(info.get(), nullptr, nullptr, 4), bad_value, "shared"));
    EXPECT_TRUE(is_refused(rocfft_execution_info_set_work_buffer(info.get(), nullptr, 8),
                           rocfft_status_invalid_work_buffer, "null"));
    EXPECT_TRUE(is_refused(rocfft_ext_set_device(99), bad_value, "no device 99"));
    EXPECT_TRUE(is_refused(rocfft_ext_free(&local), bad_value, "rocfft_ext_malloc"));
    const ScopedVariable effort("ROCFFT_PLAN_EFFORT", "heroic");
    EXPECT_TRUE(is_refused(Call{}.status(), rocfft_status_failure, "heroic"));
}

TEST(Arguments, TheVersion) {
    std::array<char, 30> version{};
    check(rocfft_get_version_string(version.data(), version.size()));
    EXPECT_TRUE(std::string(version.data()).starts_with("1.0." + std::to_string(rocfft_version_patch) + "."));
    EXPECT_EQ(rocfft_get_version_string(version.data(), std::strlen(version.data()) + 1), rocfft_status_success);
    EXPECT_TRUE(is_refused(rocfft_get_version_string(version.data(), std::strlen(version.data())), bad_value, "bytes"));
}

// A plan made from these layouts, in turn, must compute the case.
struct GivenLayout {
    const std::size_t* strides;
    std::size_t count, in_distance, out_distance;
};

void expect_to_mean(const char* line, std::initializer_list<GivenLayout> layouts) {
    const Transform transform = parse_case(line);
    auto description = rocfft::create<rocfft::DescriptionHandle>(rocfft_plan_description_create);
    for (const auto& [strides, count, in_distance, out_distance] : layouts) {
        check(rocfft_plan_description_set_data_layout(description.get(), unset, unset, nullptr, nullptr, count, strides,
                                                      in_distance, count, strides, out_distance));
    }
    auto plan = make_plan(transform, layouts.size() > 0 ? description.get() : nullptr);
    description.reset();
    Job job(transform, std::move(plan));
    expect_right(job);
}

TEST(Leniency, ANullDescription) { expect_to_mean("r2c f32 ip 6x4x3 batch=2", {}); }
TEST(Leniency, NullStridesWithACount) { expect_to_mean("r2c f32 ip 6x4x3 batch=2", {{nullptr, 3, 0, 0}}); }
TEST(Leniency, JunkDistancesInABatchOfOne) { expect_to_mean("c2c f64 op 360", {{nullptr, 1, SIZE_MAX, 1}}); }

TEST(Leniency, AFirstStrideOfZeroIsTheDefault) {
    const std::size_t zero = 0;
    expect_to_mean("c2c f64 op 360", {{&zero, 1, 0, 0}});
}

TEST(Leniency, ASecondLayoutReplacesWhatItGives) {
    const std::array<std::size_t, 3> first{5, 50, 500};
    const std::size_t second = 2;
    expect_to_mean("c2c f32 op 3 batch=2 istride=2 ostride=2 idist=7 odist=3",
                   {{first.data(), 3, 7, 99}, {&second, 1, 0, 3}, {nullptr, 0, 0, 0}});
}

TEST(Leniency, TheDefaultDistanceOfRealRowsIsPaddedInPlace) {
    const std::size_t stride = 1;
    expect_to_mean("r2c f32 ip 4 batch=3 idist=6 odist=3", {{&stride, 1, 0, 0}});
}

TEST(Leniency, AnOutOfPlacePlanTakesOneBufferTwice) {
    Transform transform = parse_case("r2c f32 op 45 batch=6");
    auto plan = make_plan(transform);
    transform = with_explicit_strides(transform);
    transform.in_place = true;
    Job job(transform, std::move(plan));
    const Values expected = Job(parse_case("r2c f32 op 45 batch=6")).run();
    check(rocfft_execute(job.plan(), job.buffers(End::input), job.buffers(End::input), job.info()));
    expect_near(job.download(End::output).read(), expected, 1e-5);
}

}  // namespace
}  // namespace tests
