// hipFFT's plans and arrays on several GPUs.
#include <gtest/gtest.h>
#include <hipfft/hipfftXt.h>

#include <cstdlib>

#include "common/reference.h"
#include "common/suite.h"

using namespace client;

namespace {

class SeveralGpus : public testing::Test {
  protected:
    void SetUp() override { setenv("ROCFFT_PLAN_EFFORT", "instant", 1); }
    void TearDown() override {
        unsetenv("ROCFFT_PLAN_EFFORT");
        for (hipLibXtDesc* array : arrays_) EXPECT_EQ(hipfftXtFree(array), HIPFFT_SUCCESS);
        for (hipfftHandle plan : plans_) hipfftDestroy(plan);
    }

    hipfftHandle plan_for(hipfftType type, std::vector<int> sizes, int batch, int* embedding = nullptr) {
        hipfftHandle& plan = plans_.emplace_back();
        std::array gpus{1, 0};
        std::array<std::size_t, 2> work{1, 1};
        EXPECT_EQ(hipfftCreate(&plan), HIPFFT_SUCCESS);
        EXPECT_EQ(hipfftXtSetGPUs(plan, 2, gpus.data()), HIPFFT_SUCCESS);
        EXPECT_EQ(hipfftMakePlanMany(plan, static_cast<int>(sizes.size()), sizes.data(), embedding, 1, 0, embedding, 1,
                                     0, type, batch, work.data()),
                  HIPFFT_SUCCESS);
        EXPECT_EQ(work[0] + work[1], 0);
        return plan;
    }

    hipLibXtDesc* array_for(hipfftHandle plan, hipfftXtSubFormat format) {
        EXPECT_EQ(hipfftXtMalloc(plan, &arrays_.emplace_back(), format), HIPFFT_SUCCESS);
        return arrays_.back();
    }

    static Values upload_random(hipfftHandle plan, hipLibXtDesc* array, const Transform& transform) {
        HostArray host(layout_of(transform, End::input));
        host.fill_random(1);
        EXPECT_EQ(hipfftXtMemcpy(plan, array, host.planes[0].data(), HIPFFT_COPY_HOST_TO_DEVICE), HIPFFT_SUCCESS);
        return host.read();
    }

    static Values expect_result(hipfftHandle plan, hipLibXtDesc* array, const Transform& transform,
                                const Values& input) {
        HostArray host(layout_of(transform, End::output));
        EXPECT_EQ(hipfftXtMemcpy(plan, host.planes[0].data(), array, HIPFFT_COPY_DEVICE_TO_HOST), HIPFFT_SUCCESS);
        EXPECT_LT(error_in_epsilons(host.read(), reference(transform, input), transform.precision), 4);
        return host.read();
    }

  private:
    std::vector<hipfftHandle> plans_;
    std::vector<hipLibXtDesc*> arrays_;
};

TEST_F(SeveralGpus, ThereAndBackInAndOutOfPlace) {
    for (const auto& [sizes, batch] : {std::pair{std::vector{7, 6, 10}, 1}, {{9, 7}, 1}, {{30}, 1}, {{5, 12}, 3}}) {
        for (const int variant : {0, 1, 2, 3}) {
            SCOPED_TRACE(testing::PrintToString(std::tuple(sizes, variant)));
            const bool is_real = variant >= 2, in_place = variant % 2 == 1;
            Transform there =
                make_transform(is_real ? rocfft_transform_type_real_forward : rocfft_transform_type_complex_forward,
                               {sizes.rbegin(), sizes.rend()}, batch);
            there.in_place = in_place;
            Transform back = there;
            back.operation = rocfft_ext_operation_inverse;
            hipfftHandle forward = plan_for(is_real ? HIPFFT_R2C : HIPFFT_C2C, sizes, batch);
            hipfftHandle inverse = is_real ? plan_for(HIPFFT_C2R, sizes, batch) : forward;
            hipLibXtDesc* signal = array_for(forward, in_place ? HIPFFT_XT_FORMAT_INPLACE : HIPFFT_XT_FORMAT_INPUT);
            hipLibXtDesc* spectrum = in_place ? signal : array_for(forward, HIPFFT_XT_FORMAT_OUTPUT);

            const Values input = upload_random(forward, signal, there);
            ASSERT_EQ(hipfftXtExecDescriptor(forward, signal, spectrum, HIPFFT_FORWARD), HIPFFT_SUCCESS);
            const Values middle = expect_result(forward, spectrum, there, input);
            EXPECT_EQ(signal->subFormat == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED,
                      in_place && batch == 1 && sizes.size() > 1);
            ASSERT_EQ(is_real ? hipfftXtExecDescriptorC2R(inverse, spectrum, signal)
                              : hipfftXtExecDescriptorC2C(inverse, spectrum, signal, HIPFFT_BACKWARD),
                      HIPFFT_SUCCESS);
            expect_result(inverse, signal, back, middle);
        }
    }
}

TEST_F(SeveralGpus, ACopyBetweenArraysUndoesTheShuffle) {
    const Transform transform = make_transform(rocfft_transform_type_complex_forward, {6, 5});
    hipfftHandle plan = plan_for(HIPFFT_C2C, {5, 6}, 1);
    hipLibXtDesc *data = array_for(plan, HIPFFT_XT_FORMAT_INPLACE),
                 *natural = array_for(plan, HIPFFT_XT_FORMAT_INPLACE);
    const Values input = upload_random(plan, data, transform);
    ASSERT_EQ(hipfftXtExecDescriptorC2C(plan, data, data, HIPFFT_FORWARD), HIPFFT_SUCCESS);
    ASSERT_EQ(hipfftXtMemcpy(plan, natural, data, HIPFFT_COPY_DEVICE_TO_DEVICE), HIPFFT_SUCCESS);
    const Values result = expect_result(plan, natural, transform, input);
    std::complex<float> first;
    ASSERT_EQ(hipMemcpy(&first, natural->descriptor->data[1], sizeof first, hipMemcpyDeviceToHost), hipSuccess);
    EXPECT_EQ(Values::value_type(first), result[3 * 6]);
}

TEST_F(SeveralGpus, TheHostHasThePlansLayout) {
    std::array embedding{5, 7};
    const Transform transform = parse_case("c2c f32 ip 6x5 batch=2 istride=1x7 ostride=1x7");
    hipfftHandle plan = plan_for(HIPFFT_C2C, {5, 6}, 2, embedding.data());
    hipLibXtDesc* data = array_for(plan, HIPFFT_XT_FORMAT_INPLACE);
    const Values input = upload_random(plan, data, transform);
    ASSERT_EQ(hipfftXtExecDescriptorC2C(plan, data, data, HIPFFT_FORWARD), HIPFFT_SUCCESS);
    expect_result(plan, data, transform, input);
}

TEST_F(SeveralGpus, MisuseIsRefused) {
    hipfftHandle plan = plan_for(HIPFFT_C2C, {8, 8}, 1);
    hipLibXtDesc *array = array_for(plan, HIPFFT_XT_FORMAT_INPLACE), *none = nullptr;
    std::array gpus{0, 99};
    EXPECT_EQ(hipfftXtSetGPUs(plan, 2, gpus.data()), HIPFFT_INVALID_DEVICE);
    EXPECT_EQ(hipfftXtSetGPUs(plan, 0, gpus.data()), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(hipfftXtSetGPUs(plan, 1, gpus.data()), HIPFFT_INVALID_PLAN);
    EXPECT_EQ(hipfftXtMalloc(plan, &none, HIPFFT_FORMAT_UNDEFINED), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(hipfftXtExecDescriptorZ2Z(plan, array, array, HIPFFT_FORWARD), HIPFFT_INVALID_PLAN);
    EXPECT_EQ(hipfftXtExecDescriptorC2C(plan, array, none, HIPFFT_FORWARD), HIPFFT_INVALID_VALUE);
    EXPECT_EQ(hipfftXtExecDescriptorC2C(plan_for(HIPFFT_C2C, {8, 9}, 1), array, array, HIPFFT_FORWARD),
              HIPFFT_INVALID_VALUE);
}

}  // namespace
