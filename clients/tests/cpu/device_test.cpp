// What only the CPU has to survive: the host's memory, threads, forks and floating-point modes.
#include "runtime/device.h"

#include <gtest/gtest.h>
#include <omp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <set>
#include <span>
#include <thread>
#include <vector>

#include "device/complex.h"
#include "runtime/cpu/constants.h"
#include "runtime/cpu/scratch.h"
#include "support/error.h"

namespace splitfft {
namespace {

class Transform {
  public:
    explicit Transform(const Problem& problem)
        : executable_(cpu_device()->prepare(problem, {})), work_(executable_->plan().work_bytes) {}

    void operator()(void* in, void* out, Callback load = {}) {
        executable_->run({.input = {in}, .output = {out}, .work = work_.data(), .load = load});
    }
    // For problems whose sides are equally large.
    std::vector<float> of(std::vector<float> in, Callback load = {}) {
        std::vector<float> out(in.size());
        (*this)(in.data(), out.data(), load);
        return out;
    }

  private:
    std::unique_ptr<Executable> executable_;
    std::vector<std::byte> work_;
};

Problem rows(Index length, Index batch) {
    return {.axes = {{length, 1, 1, AxisKind::complex}, {batch, length, length}}};
}
Problem columns(Index length, Index batch) {
    return {.axes = {{length, batch, batch, AxisKind::complex}, {batch, 1, 1}}};
}
Problem real_rows(Index length, Index batch) {
    return {.axes = {{length, 1, 1, AxisKind::halved}, {batch, length, length / 2 + 1}}, .in = {Format::real}};
}

std::vector<float> noise(Index count) {
    std::vector<float> values(count);
    for (Index i = 0; i < count; ++i) values[i] = float(i * i % 1009) / 1009;
    return values;
}

// Floats that begin or end at a page that cannot be touched.
class Fenced {
  public:
    Fenced(Index count, bool at_end)
        : page_(sysconf(_SC_PAGESIZE)), bytes_((count * sizeof(float) / page_ + 3) * page_) {
        pages_ = static_cast<std::byte*>(mmap(nullptr, bytes_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        mprotect(pages_ + page_, bytes_ - 2 * page_, PROT_READ | PROT_WRITE);
        values = {reinterpret_cast<float*>(pages_ + (at_end ? bytes_ - page_ - count * sizeof(float) : page_)),
                  std::size_t(count)};
    }
    Fenced(const Fenced&) = delete;
    ~Fenced() { munmap(pages_, bytes_); }

    std::span<float> values;

  private:
    std::size_t page_, bytes_;
    std::byte* pages_;
};

TEST(Cpu, TouchesNothingBesideItsBuffersAndGivesTheSameBitsAtAnyAlignment) {
    for (const Index length : {2, 3, 8, 15, 37, 100, 139, 1024, 4099, 20000}) {
        for (const Index batch : {1, 7, 19}) {
            for (const auto make : {rows, columns, real_rows}) {
                const bool is_real = make == real_rows;
                const std::vector<float> input = noise(length * batch * (is_real ? 1 : 2));
                Transform transform(make(length, batch));
                std::vector<float> results[2];
                for (const bool at_end : {false, true}) {
                    const Fenced in(std::ssize(input), at_end),
                        out(2 * batch * (is_real ? length / 2 + 1 : length), at_end);
                    std::ranges::copy(input, in.values.begin());
                    transform(in.values.data(), out.values.data());
                    results[at_end].assign(out.values.begin(), out.values.end());
                }
                EXPECT_EQ(results[0], results[1]) << length << " x " << batch;
            }
        }
    }
}

TEST(Cpu, RaisesNoExceptionInLanesThatHoldNoLine) {
    for (const Index length : {12, 139, 1000}) {
        Transform transform(rows(length, 3));
        transform.of(std::vector<float>(6 * length, INFINITY));
        std::feclearexcept(FE_ALL_EXCEPT);
        transform.of(noise(6 * length));
        EXPECT_EQ(std::fetestexcept(FE_INVALID | FE_OVERFLOW), 0) << length;
    }
}

TEST(Cpu, ThreadsRoundAsTheCallerDoes) {
    for (const Problem& problem : {rows(256, 512), rows(131072, 1), rows(1024, 128)}) {
        Transform transform(problem);
        const std::vector<float> input = noise(262144);
        omp_set_num_threads(5);
        const std::vector<float> nearest = transform.of(input);
        std::fesetround(FE_UPWARD);
        const std::vector<float> together = transform.of(input);
        omp_set_num_threads(1);
        const std::vector<float> alone = transform.of(input);
        std::fesetround(FE_TONEAREST);
        EXPECT_TRUE(together == alone);
        EXPECT_FALSE(together == nearest);
    }
}

TEST(Cpu, AnExceptionInAnyThreadReachesTheCaller) {
    omp_set_num_threads(3);
    Transform transform(rows(256, 512));
    const auto load = [](Complex<float>* buffer, std::size_t offset, void*, void*) {
        if (offset > 70000) throw std::out_of_range("callback");
        return buffer[offset];
    };
    EXPECT_THROW(transform.of(noise(262144), {reinterpret_cast<void*>(+load)}), std::out_of_range);
}

TEST(Cpu, ThreadsThatComeAndGoShareOneBlockOfScratch) {
    const cpu::Scratch scratch;
    std::set<std::byte*> blocks;
    for (int thread = 0; thread < 20; ++thread)
        std::jthread([&] { scratch.lend(1 << 20, [&](std::byte* block) { blocks.insert(block); }); });
    EXPECT_EQ(blocks.size(), 1);
}

TEST(Cpu, ACallbackMayRunAnotherTransform) {
    Transform outer(rows(512, 16)), inner(rows(512, 16));
    const auto load = [](Complex<float>* buffer, std::size_t offset, void* other, void*) {
        if (offset == 4000) static_cast<Transform*>(other)->of(std::vector<float>(16384, 1));
        return buffer[offset];
    };
    const std::vector<float> input = noise(16384);
    const auto plain = [](Complex<float>* buffer, std::size_t offset, void*, void*) { return buffer[offset]; };
    EXPECT_TRUE(outer.of(input, {reinterpret_cast<void*>(+load), &inner}) ==
                outer.of(input, {reinterpret_cast<void*>(+plain)}));
}

TEST(Cpu, RefusesALineThatNoMemoryHolds) { EXPECT_THROW(Transform(rows(max_points, 1)), Error); }

TEST(Cpu, EqualTablesAreHeldOnce) {
    const Table table{.length = 5000, .count = 5000};
    cpu::Constants first(table), second(table), other(Table{.length = 5001, .count = 5000});
    for (cpu::Constants* constants : {&first, &second, &other}) constants->share();
    EXPECT_EQ(first.data(), second.data());
    EXPECT_NE(first.data(), other.data());
}

}  // namespace
}  // namespace splitfft
