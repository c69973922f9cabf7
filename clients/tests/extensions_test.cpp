// The general plans and options of rocfft-ext.h, and rocfft.hpp.
#include <fmt/core.h>

#include <numeric>

#include "random_cases.h"
#include "support.h"

namespace tests {
namespace {

void expect_random_right(Transform (RandomCases::*draw)()) {
    RandomCases cases(seed(), is_cpu() ? 1 << 15 : 1 << 11);
    for (std::size_t left = case_count(200, 3); left > 0; --left) expect_right((cases.*draw)());
}

TEST(Extensions, AnyAxes) { expect_random_right(&RandomCases::any_axes); }
TEST(Extensions, CosineAndSineTransforms) { expect_random_right(&RandomCases::trigonometric); }
TEST(Extensions, PaddingAndCropping) { expect_random_right(&RandomCases::padded_and_cropped); }
TEST(Extensions, Convolutions) { expect_random_right(&RandomCases::convolution); }

TEST(Extensions, EachKindOfCosineAndSineTransform) {
    expect_right("r2r f32 op 5x4x4x4 kinds=dct1,dct2,dct3,dct4");
    expect_right("r2r f64 ip 3x4x4x4 kinds=dst1,dst2,dst3,dst4");
}

TEST(Extensions, AStridedCopy) { expect_right("c2c f32 op 33x20 kinds=batch,batch ostride=20x1 scale=2"); }

// The sums themselves, which share nothing with an FFT.
Values direct_convolution(const Transform& transform, const Values& input, const Values& filter) {
    const Layout in = layout_of(transform, End::input), out = layout_of(transform, End::output);
    const Layout taps = layout_of(filter_transform(transform), End::input);
    const bool correlates = transform.operation == rocfft_ext_operation_correlation;
    Values result(out.count());
    for (std::size_t element = 0; element < result.size(); ++element) {
        for (std::size_t tap = 0; tap < filter.size(); ++tap) {
            std::size_t source = 0;
            bool counts = true;
            for (std::size_t index = 0; index < transform.axes.size(); ++index) {
                const rocfft_ext_axis& axis = transform.axes[index];
                const std::size_t n = axis.out_begin + element / out.strides[index] % out.extents[index];
                const std::size_t k = tap / taps.strides[index] % taps.extents[index];
                const bool is_batch = axis.kind == rocfft_ext_axis_batch;
                const std::size_t from = is_batch ? n : (correlates ? n + k : n + axis.length - k) % axis.length;
                counts &= from < in.extents[index] && (!is_batch || taps.extents[index] == 1 || k == n);
                source += from * in.strides[index];
            }
            if (counts) result[element] += input[source] * (correlates ? std::conj(filter[tap]) : filter[tap]);
        }
    }
    return result;
}

TEST(Extensions, ConvolutionsAgreeWithDirectSums) {
    for (const char* line : {"rconv f32 op 32x16 icount=20x10 taps=5x3 obegin=2x1 ocount=20x10 batch=2",
                             "corr f64 op 30 batch=3 filters=3", "rcorr f32 op 4x3x2 taps=2x2x2"}) {
        Job job(parse_case(line));
        const Values expected = direct_convolution(job.transform(), job.input().read(), job.filter());
        EXPECT_LE(error_in_epsilons(job.run(), expected, job.transform().precision), error_limit(job.transform()))
            << line;
    }
}

TEST(Extensions, TheMiddleAxisIsOnePassAndNoCopy) {
    for (const char* target : {"gfx90a", "sm_90", "cpu"}) {
        const auto plan = make_plan(parse_case("c2c f32 op 64x128x32 kinds=batch,complex,batch"), target);
        EXPECT_EQ(work_bytes(plan.get()), 0U);
        EXPECT_NE(explain(plan.get()).find("1 pass"), std::string::npos) << explain(plan.get());
    }
}

TEST(Extensions, GivingUpTheInputSavesTheWorkBuffer) {
    EXPECT_GT(work_bytes(make_plan(parse_case("c2r f32 op 1024x1024"), "gfx90a").get()), 0U);
    EXPECT_EQ(work_bytes(make_plan(parse_case("c2r f32 op 1024x1024 overwrite"), "gfx90a").get()), 0U);
}

TEST(Extensions, APlanOnPaperDoesNotExecute) {
    const auto plan = make_plan(parse_case("c2c f32 op 64"), "gfx942:sramecc+:xnack-");
    EXPECT_NE(explain(plan.get()).find("gfx942"), std::string::npos);
    EXPECT_TRUE(is_refused(rocfft_execute(plan.get(), nullptr, nullptr, nullptr), rocfft_status_failure, "on paper"));
    EXPECT_TRUE(
        is_refused(planning_status(parse_case("c2c f32 op 64"), "z80"), rocfft_status_invalid_arg_value, "z80"));
}

TEST(Extensions, BadAxesAreRefused) {
    const auto refuses = [](const char* line, rocfft_status status, const char* words) {
        EXPECT_TRUE(is_refused(planning_status(parse_case(line)), status, words)) << line;
    };
    refuses("r2c f32 op 8x8 kinds=real,real", rocfft_status_invalid_arg_value, "one axis");
    refuses("r2r f32 op 8x8 kinds=dct2,complex", rocfft_status_invalid_arg_value, "cannot share");
    refuses("conv f32 op 8 kinds=batch", rocfft_status_invalid_arg_value, "needs a complex or a real axis");
    refuses("r2r f32 op 1 kinds=dct1", rocfft_status_invalid_dimensions, "at least 2");
    refuses("c2r f32 op 8 icount=6", rocfft_status_invalid_dimensions, "takes 5 inputs");
    refuses("r2c f32 op 8 obegin=2 ocount=4", rocfft_status_invalid_dimensions, "has 5 results");
    refuses("c2c f32 op 8 obegin=8", rocfft_status_invalid_dimensions, "has 8 results");
    refuses("c2c f32 op 8x8 kinds=complex,batch icount=8x4", rocfft_status_invalid_dimensions, "batch axis");
    refuses("conv f32 op 8 taps=9", rocfft_status_invalid_dimensions, "filter_count");
    refuses("conv f32 op 8 batch=4 filters=2", rocfft_status_invalid_dimensions, "filter_count");
    refuses("r2r f32 op 8 iplanar", rocfft_status_invalid_array_type, "input array type");
}

TEST(Extensions, AFilterIsNeededByConvolutionsAlone) {
    Job job(parse_case("rconv f32 op 45 batch=6"));
    check(rocfft_ext_execution_info_set_filter(job.info(), nullptr));
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), job.buffers(End::input), job.buffers(End::output), job.info()),
                           rocfft_status_invalid_arg_value, "needs its filter"));
    rocfft_plan filter = nullptr;
    EXPECT_TRUE(is_refused(rocfft_ext_filter_plan_create(&filter, make_plan(parse_case("c2c f32 op 8"), "cpu").get()),
                           rocfft_status_invalid_arg_value, "neither"));
}

using Complex = std::complex<float>;

template <typename T>
Values values_of(const rocfft::Buffer<T>& buffer) {
    const std::vector<T> values = buffer.download();
    return {values.begin(), values.end()};
}

static_assert(rocfft::detail::is_half<_Float16> && !rocfft::detail::is_half<short>);

TEST(CppInterface, ShapesAreRowMajor) {
    const rocfft::Buffer<float> in({1, 2, 3, 4, 5, 6});
    auto rows = rocfft::rfft<float>({3, 2}, {.axes = {-1}}), columns = rocfft::rfft<float>({3, 2}, {.axes = {0}});
    rocfft::Buffer<Complex> out(rows.output_size());
    rows.execute(in, out);
    expect_near(values_of(out), {3, -1, 7, -1, 11, -1}, 1e-5);
    ASSERT_EQ(columns.output_size(), 4U);
    columns.execute(in, out);
    expect_near(values_of(out), {9, 12, {-3, std::sqrt(3.0L)}, {-3, std::sqrt(3.0L)}}, 1e-5);
}

TEST(CppInterface, InPlaceRowsArePadded) {
    auto plan = rocfft::rfft<float>({4}, {.norm = rocfft::Norm::ortho, .in_place = true});
    ASSERT_EQ(plan.input_size(), 6U);
    rocfft::Buffer<float> data({2, 3, -1, 4, 0, 0});
    plan.execute(data);
    expect_near(values_of(data), {4, 0, 1.5, 0.5, -3, 0}, 1e-5);
}

TEST(CppInterface, TheInverseUndoesACosineTransform) {
    const rocfft::Options options{.norm = rocfft::Norm::backward, .in_place = true};
    rocfft::Buffer<float> data({1, 5, -2, 7, 3});
    rocfft::dct<float>({5}, 2, options).execute(data);
    expect_near(values_of(data), {28}, 1e-5);
    rocfft::idct<float>({5}, 2, options).execute(data);
    expect_near(values_of(data), {1, 5, -2, 7, 3}, 1e-5);
}

TEST(CppInterface, AConvolutionMultipliesPolynomials) {
    auto plan = rocfft::convolution<float>({8}, {2}, {.input_shape = {3}, .output_shape = {4}});
    plan.set_filter(rocfft::Buffer<float>({4, 5}));
    rocfft::Buffer<float> product(plan.output_size());
    plan.execute(rocfft::Buffer<float>({1, 2, 3}), product);
    expect_near(values_of(product), {4, 13, 22, 15}, 1e-5);
}

TEST(CppInterface, MistakesThrowWithTheirReason) {
    const auto message = [](auto mistake) -> std::string {
        try {
            mistake();
        } catch (const rocfft::Error& error) {
            return error.what();
        }
        return "nothing was thrown";
    };
    EXPECT_EQ(message([] { rocfft::fft<float>({0}); }), "Axis 0 has length 0.");
    EXPECT_EQ(message([] { rocfft::fft<float>({4, 4}, {.axes = {1, -1}}); }), "An axis to transform is named twice.");
    EXPECT_EQ(message([] { rocfft::dst<double>({4}, 5); }), "The type of a DCT or DST is 1, 2, 3 or 4.");
    rocfft::Buffer<Complex> small(3);
    EXPECT_EQ(message([&] { rocfft::rfft<float>({3, 2}, {.axes = {0}}).execute(rocfft::Buffer<float>(6), small); }),
              "The output buffer is smaller than the plan's output.");
}

}  // namespace
}  // namespace tests
