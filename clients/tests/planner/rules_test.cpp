// Every rule and every preference, on the current device, against the definition. Tiny tiles make small problems take
// the plans that large ones take.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "definition.h"
#include "random_problem.h"
#include "runtime/device.h"

namespace splitfft::test {
namespace {

class DeviceBytes {
  public:
    DeviceBytes(Device& device, std::size_t size) : device_(device), size_(size), memory_(device.allocate(size + 1)) {}
    DeviceBytes(const DeviceBytes&) = delete;
    ~DeviceBytes() { device_.release(memory_); }
    void* get() const { return memory_; }
    void copy(void* to, const void* from) const {
        device_.copy(to, from, size_, nullptr);
        device_.synchronize(nullptr);
    }

  private:
    Device& device_;
    std::size_t size_;
    void* memory_;
};

// Both planes of one buffer, in one allocation, and their copy on the host.
template <class T>
struct Planes {
    static constexpr T untouched = 77;
    std::vector<T> host;
    DeviceBytes memory;

    Planes(Device& device, Index scalars) : host(2 * scalars, untouched), memory(device, host.size() * sizeof(T)) {}
    std::array<void*, 2> pointers(Format format) const {
        return {memory.get(), format == Format::planar ? static_cast<T*>(memory.get()) + host.size() / 2 : nullptr};
    }
    void upload() const { memory.copy(memory.get(), host.data()); }
    void download() { memory.copy(host.data(), memory.get()); }
    T& at(const Side& side, Index element, int part) {
        if (side.format == Format::interleaved) return host.at(2 * (side.offsets[0] + element) + part);
        return host.at(part * host.size() / 2 + side.offsets.at(part) + element);
    }
};

Index element_at(const Problem& problem, const Coordinates& at, Index Axis::* stride) {
    Index element = 0;
    for (std::size_t a = 0; a < at.size(); ++a) element += at[a] * problem.axes[a].*stride;
    return element;
}

Index scalars_for(const Problem& problem) {
    Index elements = 4;
    for (const Axis& axis : problem.axes)
        elements += axis.length * std::max({axis.in_stride, axis.out_stride, axis.filter_stride});
    return 2 * elements;
}

template <class T>
void check(const Problem& problem, const Preferences& preferences, std::mt19937& random) {
    const std::shared_ptr<Device> device = current_device();
    const std::unique_ptr<Executable> executable = device->prepare(problem, {.preferences = preferences});
    SCOPED_TRACE(describe(problem) + explain(executable->plan(), device->target()));
    const auto draw = [&] { return static_cast<T>(std::uniform_real_distribution(-0.5, 0.5)(random)); };
    const auto parts = [](const Side& side) { return side.format == Format::real ? 1 : 2; };

    Planes<T> in(*device, scalars_for(problem)), apart(*device, scalars_for(problem)),
        filter(*device, scalars_for(problem));
    Planes<T>& out = problem.in_place ? in : apart;
    Coordinates counts;
    for (const Axis& axis : problem.axes) counts.push_back(input_count(problem, axis));
    Array input(counts);
    input.each([&](const Coordinates& at, Value& value) {
        std::array<T, 2> drawn{};
        for (int part = 0; part < parts(problem.in); ++part)
            in.at(problem.in, element_at(problem, at, &Axis::in_stride), part) = drawn.at(part) = draw();
        value = {drawn[0], drawn[1]};
    });
    std::ranges::generate(filter.host, draw);
    Array expected = evaluate(problem, input, [&](const Coordinates& at) {
        const Index element = element_at(problem, at, &Axis::filter_stride);
        return Value(filter.at({}, element, 0), filter.at({}, element, 1));
    });

    for (const Planes<T>* planes : {&in, &apart, &filter}) planes->upload();
    const DeviceBytes work(*device, executable->plan().work_bytes);
    executable->run({.input = in.pointers(problem.in.format),
                     .output = out.pointers(problem.out.format),
                     .filter = filter.memory.get(),
                     .work = work.get()});
    const std::vector<T> given = in.host;
    in.download();
    apart.download();

    double error = 0, norm = 0;
    expected.each([&](const Coordinates& at, const Value& value) {
        for (int part = 0; part < parts(problem.out); ++part) {
            T& result = out.at(problem.out, element_at(problem, at, &Axis::out_stride), part);
            error += std::norm(std::exchange(result, Planes<T>::untouched) - (part == 0 ? value.real() : value.imag()));
        }
        // A crop may keep only small values, so the norm is at least what random data gives.
        norm += std::max(std::norm(value), 0.01 * problem.scale * problem.scale);
    });
    // The sums of the definition are themselves only good to a few tens of ulps in double.
    EXPECT_LT(std::sqrt(error / norm), sizeof(T) == 4 ? 5e-6 : 1e-13);
    EXPECT_EQ(std::ranges::count(apart.host, Planes<T>::untouched), std::ssize(apart.host)) << "a gap was written";
    EXPECT_TRUE(problem.in_place || problem.may_overwrite_input || in.host == given) << "the input was changed";
}

// SPLITFFT_TEST_ROUNDS multiplies the counts.
void check_random(int count, unsigned first_seed, Preferences preferences) {
    const char* rounds = std::getenv("SPLITFFT_TEST_ROUNDS");
    for (unsigned seed = first_seed; seed < first_seed + count * (rounds != nullptr ? std::stoi(rounds) : 1); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        std::mt19937 random(seed);
        const Problem problem = random_problem(random);
        preferences.tile_bytes = seed % 3 == 0 ? 0 : (seed % 3 == 1 ? 64 : 256) * 2 * scalar_bytes(problem.precision);
        (problem.precision == Precision::f32 ? check<float> : check<double>)(problem, preferences, random);
    }
}

TEST(Rules, AnyLengthKernels) { check_random(300, 0, {.any_length = true}); }
TEST(Rules, Chunks) { check_random(60, 1000000, {.any_length = true, .chunk_bytes = 8192}); }
TEST(Rules, CompiledKernels) { check_random(9, 2000000, {}); }
TEST(Rules, StreamingAndClusters) { check_random(4, 3000000, {.streaming = true, .clusters = true}); }

// Too long for one block with this tile, so that a cluster takes it where there are clusters.
TEST(Rules, OneTransformAcrossACluster) {
    const Problem problem{.axes = {{1920, 1, 1, AxisKind::complex}, {3, 1920, 1920}}};
    const Preferences preferences{.tile_bytes = 4096, .clusters = true};
    const Target& target = current_device()->target();
    if (target.backend != Backend::cpu) {
        EXPECT_EQ(make_plan(problem, target, preferences).sweeps.size(), target.largest_cluster > 1 ? 1 : 2);
    }
    std::mt19937 random(1);
    check<float>(problem, preferences, random);
}

}  // namespace
}  // namespace splitfft::test
