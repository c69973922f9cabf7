// Callbacks as host functions on the CPU and as source text on GPUs. hip/ has AMD's device function pointers.
#include <fmt/core.h>

#include <atomic>

#include "call_counts.h"
#include "random_cases.h"

namespace tests {
namespace {

TEST(Callbacks, RandomLayouts) {
    RandomCases cases(seed(), is_cpu() ? 1 << 15 : 1 << 10);
    for (std::size_t left = case_count(150, 2); left > 0; --left) {
        Transform transform = cases.plain();
        transform.in.planar = transform.out.planar = false;
        transform.callbacks = true;
        expect_right(transform);
    }
}

TEST(Callbacks, HalfPrecision) { expect_right("r2c f16 op 30 batch=3 ioffset=1 ooffset=2 callbacks"); }

TEST(Callbacks, InPlaceStridedRealOfTwiceALargePrime) {
    expect_right(
        fmt::format("r2c f32 ip {} batch=2 istride=2 idist=1 ostride=2 odist=1 callbacks", is_cpu() ? 20014 : 502));
}

template <typename T>
T counting_load(T* buffer, std::size_t offset, void* counts, void* /*shared*/) {
    ++std::atomic_ref(static_cast<int*>(counts)[offset]);
    return buffer[offset];
}

template <typename T>
void counting_store(T* buffer, std::size_t offset, T value, void* counts, void* /*shared*/) {
    ++std::atomic_ref(static_cast<int*>(counts)[offset]);
    buffer[offset] = value;
}

struct Float2 {
    float x, y;
};

std::string counting_source(const Layout& layout, End end) {
    return fmt::format(
        fmt::runtime(
            end == End::input
                ? "__device__ {0} load({0}* b, size_t at, void* n, void*) {{ ++((int*)n)[at]; return b[at]; }}"
                : "__device__ void store({0}* b, size_t at, {0} x, void* n, void*) {{ ++((int*)n)[at]; b[at] = x; }}"),
        layout.real ? "float" : "float2");
}

template <typename T>
void* counting_function(End end) {
    return end == End::input ? reinterpret_cast<void*>(counting_load<T>) : reinterpret_cast<void*>(counting_store<T>);
}

void count_calls(const Transform& transform) {
    const auto description = describe(transform);
    const auto source = [&](End end) { return counting_source(layout_of(transform, end), end); };
    if (!is_cpu()) {
        check(rocfft_ext_plan_description_set_load_source(description.get(), source(End::input).c_str(), "load"));
        check(rocfft_ext_plan_description_set_store_source(description.get(), source(End::output).c_str(), "store"));
    }
    Job job(transform, make_plan(transform, description.get()));
    const auto function = [&](End end) -> void* {
        if (!is_cpu()) return nullptr;
        return layout_of(transform, end).real ? counting_function<float>(end) : counting_function<Float2>(end);
    };
    expect_one_call_each(job, function(End::input), function(End::output));
}

TEST(Callbacks, ExactlyOneCallForEachElement) {
    for (const char* line : {"c2r f32 op 45 batch=3 ioffset=2", "r2c f32 op 64x6 batch=2", "c2r f32 op 100 batch=3"})
        count_calls(parse_case(line));
    RandomCases cases(seed() + 1, is_cpu() ? 1 << 18 : 1 << 10);
    for (std::size_t left = case_count(100, 1); left > 0; --left) {
        Transform transform = left % 4 == 0 ? cases.padded_and_cropped() : cases.plain();
        transform.precision = rocfft_precision_single;
        transform.in.planar = transform.out.planar = false;
        count_calls(transform);
    }
}

float widen(float* buffer, std::size_t offset, void* /*data*/, void* /*shared*/) {
    return reinterpret_cast<const signed char*>(buffer)[offset];
}

TEST(Callbacks, ALoadMayReadANarrowerType) {
    const Transform transform = parse_case("r2c f32 op 4");
    const auto description = describe(transform);
    const char* source = "__device__ float widen(float* b, size_t at, void*, void*) { return ((signed char*)b)[at]; }";
    check(rocfft_ext_plan_description_set_load_source(description.get(), is_cpu() ? nullptr : source, "widen"));
    Job job(transform, make_plan(transform, description.get()));
    void* load = reinterpret_cast<void*>(widen);
    check(rocfft_execution_info_set_load_callback(job.info(), is_cpu() ? &load : nullptr, nullptr, 0));
    rocfft::Buffer<signed char> samples({2, 3, -1, 4});
    void* input = samples.data();
    check(rocfft_execute(job.plan(), &input, job.buffers(End::output), job.info()));
    expect_near(job.download(End::output).read(), {8, {3, 1}, -6}, 1e-6);
}

rocfft_status plan_with_source(const char* line, const char* source) {
    const Transform transform = parse_case(line);
    const auto description = describe(transform);
    check(rocfft_ext_plan_description_set_load_source(description.get(), source, "load"));
    rocfft_plan plan = nullptr;
    const rocfft_status status =
        rocfft_plan_create(&plan, rocfft_placement_notinplace, transform_type(transform), transform.precision, 1,
                           transform.lengths().data(), 1, description.get());
    rocfft_plan_destroy(plan);
    return status;
}

TEST(Callbacks, SourceThatCannotBeCompiledSaysWhy) {
    const rocfft_status status =
        plan_with_source("r2c f32 op 4", "__device__ float load(float*, size_t, void*, void*) { return misspelt; }");
    EXPECT_TRUE(
        is_refused(status, rocfft_status_failure, is_cpu() ? "rocfft_execution_info_set_load_callback" : "misspelt"));
}

TEST(Callbacks, APointerOnNvidiaNamesTheFormThatWorks) {
    if (current_backend() != rocfft_ext_backend_cuda) GTEST_SKIP() << "This device takes pointers.";
    Job job(parse_case("c2c f64 op 360"));
    void* load = reinterpret_cast<void*>(widen);
    check(rocfft_execution_info_set_load_callback(job.info(), &load, nullptr, 0));
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), job.buffers(End::input), job.buffers(End::output), job.info()),
                           rocfft_status_failure, "source"));
}

TEST(Callbacks, PlanarDataIsRefusedUntilTheyAreCleared) {
    EXPECT_TRUE(is_refused(plan_with_source("c2c f32 op 8 oplanar", ""), rocfft_status_failure, "planar"));
    Job job(parse_case("c2ci f16 op 60 batch=5 oplanar"));
    void* load = reinterpret_cast<void*>(widen);
    check(rocfft_execution_info_set_load_callback(job.info(), &load, nullptr, 0));
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), job.buffers(End::input), job.buffers(End::output), job.info()),
                           rocfft_status_failure, "planar"));
    check(rocfft_execution_info_set_load_callback(job.info(), nullptr, nullptr, 0));
    expect_right(job);
}

}  // namespace
}  // namespace tests
