// Counts and offsets that do not fit in 32 bits.
#include <fmt/core.h>
#include <sys/mman.h>

#include <numbers>
#include <numeric>

#include "support.h"

namespace tests {
namespace {

// Only the pages that are touched take memory, on the CPU and on the simulator.
std::shared_ptr<void> sparse_memory(std::size_t bytes) {
    if (!is_cpu()) {
        if (current_device_info().free_bytes < bytes + (1 << 28)) return nullptr;
        return rocfft::create<rocfft::MemoryHandle>(rocfft_ext_malloc, bytes);
    }
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return nullptr;
    return {memory, [bytes](void* own) { munmap(own, bytes); }};
}

// In place, against the same transform when packed.
void expect_sparse_right(const char* sparse_line, const char* packed_line) {
    const Transform sparse = parse_case(sparse_line);
    const Layout layout = layout_of(sparse, End::input);
    const std::shared_ptr<void> memory = sparse_memory(layout.buffer_bytes());
    if (!memory) GTEST_SKIP() << "The device has no room for " << layout.buffer_bytes() << " bytes.";
    Job packed(parse_case(packed_line));
    const std::size_t bytes = layout.element_bytes();
    const auto move_elements = [&](HostArray& host, bool to_device) {
        std::byte* next = host.planes[0].data();
        layout.for_each([&](std::size_t offset) {
            std::byte* far = static_cast<std::byte*>(memory.get()) + (sparse.in.offsets[0] + offset) * bytes;
            check(rocfft_ext_memcpy(to_device ? far : next, to_device ? next : far, bytes));
            next += bytes;
        });
    };
    move_elements(packed.input(), true);
    void* data = memory.get();
    check(rocfft_execute(make_plan(sparse).get(), &data, nullptr, nullptr));
    HostArray result(packed.input().layout);
    move_elements(result, false);
    EXPECT_LT(error_in_epsilons(result.read(), packed.run(), sparse.precision), 3);
}

// Real half-precision data is the only kind of which the simulator's memory holds so many elements.
TEST(Size, StridesPastFourBillionElements) {
    expect_sparse_right("r2r f16 ip 60 batch=2 istride=80000001 idist=1 ostride=80000001 odist=1",
                        "r2r f16 ip 60 batch=2");
}

TEST(Size, AnOffsetPastFourBillionElements) {
    expect_sparse_right("r2r f16 ip 60 batch=2 ioffset=4294967297 ooffset=4294967297", "r2r f16 ip 60 batch=2");
}

TEST(Size, ADistancePastTwoBillionElementsInSeveralPasses) {
    expect_sparse_right("c2c f16 ip 43008 batch=2 idist=2147483651 odist=2147483651", "c2c f16 ip 43008 batch=2");
}

TEST(Size, AWorkBufferOfMoreThanFourGibibytes) {
    for (const char* target : {"gfx90a", "sm_90", "cpu"})
        EXPECT_GE(work_bytes(make_plan(parse_case("c2c f64 ip 8589934592"), target).get()), std::size_t{16} << 33)
            << target;
}

TEST(Size, SmallWindowsDoNotHideALargeTemporary) {
    for (const char* target : {"gfx90a", "cpu"}) {
        const auto plan = make_plan(parse_case("c2c f32 op 1073741824 icount=100 ocount=100"), target);
        EXPECT_GE(work_bytes(plan.get()), std::size_t{8} << 30) << target;
    }
}

TEST(Size, ATransformThatNoMemoryHoldsIsRefusedBeforeItsTablesAreMade) {
    EXPECT_TRUE(
        is_refused(planning_status(parse_case("c2c f64 ip 549755813881")), rocfft_status_failure, "work buffer"));
}

// The frames overlap and only their sums are kept, so that little memory is needed.
TEST(Size, MoreThanFourBillionPoints) {
    if (simulator_counters()) GTEST_SKIP() << "The simulator would take hours.";
    constexpr std::size_t length = 1024, frames = (1 << 22) + 3, period = 7;
    const Transform transform = parse_case("r2c f32 op 1024 batch=4194307 idist=1 ocount=1");
    std::vector<float> samples(frames + length);
    for (std::size_t index = 0; index < samples.size(); ++index) samples[index] = static_cast<float>(index % period);
    rocfft::Buffer<float> in(samples);
    rocfft::Buffer<std::complex<float>> out(frames);
    void *input = in.data(), *output = out.data();
    check(rocfft_execute(make_plan(transform).get(), &input, &output, nullptr));
    const std::vector<std::complex<float>> sums = out.download();
    float expected = std::accumulate(samples.begin(), samples.begin() + length, 0.0F);
    std::size_t wrong = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        wrong += std::abs(sums[frame].real() - expected) < 0.01F ? 0 : 1;
        expected += samples[frame + length] - samples[frame];
    }
    EXPECT_EQ(wrong, 0U);
}

// A few samples, padded to more than 2^32 points, and a few results from far into their spectrum. Only the work buffer
// is large: 18 GB. Run it with --gtest_also_run_disabled_tests.
TEST(Size, DISABLED_OneLineOfMoreThanFourBillionPoints) {
    constexpr std::size_t length = std::size_t{33} << 27, first = length / 2 - 1000003;
    Job job(parse_case(fmt::format("r2c f32 op {} icount=5000 obegin={} ocount=64", length, first)));
    EXPECT_GT(work_bytes(job.plan()), std::size_t{16} << 30);
    const Values samples = job.input().read();
    Values expected(64);
    for (std::size_t k = 0; k < expected.size(); ++k) {
        for (std::size_t n = 0; n < samples.size(); ++n)
            expected[k] += samples[n] *
                           std::polar(1.0L, -2 * std::numbers::pi_v<long double> * (n * (first + k) % length) / length);
    }
    EXPECT_LT(error_in_epsilons(job.run(), expected, rocfft_precision_single), 10);
}

}  // namespace
}  // namespace tests
