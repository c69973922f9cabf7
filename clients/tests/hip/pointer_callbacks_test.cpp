// rocFFT's own form of callback: pointers to device functions in the caller's code object.
#include "call_counts.h"
#include "device_code.h"

namespace tests {
namespace {

class PointerCallbacks : public testing::TestWithParam<const char*> {};

TEST_P(PointerCallbacks, ExactlyOneCallForEachElement) {
    Job job(parse_case(GetParam()));
    const auto is_real = [&](End end) { return layout_of(job.transform(), end).real; };
    expect_one_call_each(job,
                         address_of(is_real(End::input) ? DeviceFunction::load_float : DeviceFunction::load_float2),
                         address_of(is_real(End::output) ? DeviceFunction::store_float : DeviceFunction::store_float2));
}

INSTANTIATE_TEST_SUITE_P(Hip, PointerCallbacks,
                         testing::Values("c2c f32 op 64 batch=3 ioffset=2 ostride=2", "c2r f32 op 45x4",
                                         "r2c f32 ip 502 batch=2 istride=2 idist=1 ostride=2 odist=1",
                                         "c2c f32 ip 43008"));

TEST(Hip, OnlyTheFirstUseOfACallbackLoadsAKernel) {
    Job job(parse_case("c2c f64 op 48"));
    Values doubled = job.run();
    for (auto& value : doubled) value *= 2;
    rocfft::Buffer<double> factor(std::vector{2.0});
    void *store = address_of(DeviceFunction::store_double2), *data = factor.data();
    check(rocfft_execution_info_set_store_callback(job.info(), &store, &data, 0));
    gpusim_take_counters();
    expect_near(job.run(), doubled, 1e-13);
    EXPECT_GT(gpusim_take_counters().code_bytes, 0U);
    expect_near(job.run(), doubled, 1e-13);
    EXPECT_EQ(gpusim_take_counters().code_bytes, 0U);
}

}  // namespace
}  // namespace tests
