// Setup and cleanup, work buffers, devices, threads and exit.
#include <cstdlib>
#include <cstring>
#include <thread>

#include "support.h"

namespace tests {
namespace {

TEST(LifeCycle, SetupAndCleanupAreCountedAndHarmNoPlan) {
    Job before(parse_case(short_case));
    for (int round = 0; round < 2; ++round) {
        check(rocfft_setup());
        check(rocfft_setup());
        Job during(parse_case(short_case));
        check(rocfft_cleanup());
        check(rocfft_cleanup());
        EXPECT_TRUE(is_refused(rocfft_cleanup(), rocfft_status_failure, "more often"));
        expect_right(before);
        expect_right(during);
    }
}

TEST(LifeCycle, AWorkBufferMustBeLargeEnoughOrAbsent) {
    Job job(parse_case(case_with_work));
    const std::size_t bytes = work_bytes(job.plan());
    ASSERT_GT(bytes, 0U);
    rocfft::Buffer<std::byte> small(bytes - 1);
    check(rocfft_execution_info_set_work_buffer(job.info(), small.data(), small.size()));
    EXPECT_TRUE(is_refused(rocfft_execute(job.plan(), job.buffers(End::input), nullptr, job.info()),
                           rocfft_status_invalid_work_buffer, std::to_string(bytes)));
    check(rocfft_execution_info_set_work_buffer(job.info(), small.data(), 0));
    const auto before = simulator_counters();
    expect_right(job);
    if (before) {
        EXPECT_EQ(simulator_counters()->device_bytes, before->device_bytes);
    }
}

TEST(LifeCycle, StreamsAndEvents) {
    Job job(parse_case(short_case));
    const Values expected = job.run();
    const auto stream = rocfft::create<rocfft::StreamHandle>(rocfft_ext_stream_create);
    const auto start = rocfft::create<rocfft::EventHandle>(rocfft_ext_event_create);
    const auto stop = rocfft::create<rocfft::EventHandle>(rocfft_ext_event_create);
    check(rocfft_execution_info_set_stream(job.info(), stream.get()));
    HostArray result(layout_of(job.transform(), End::output));
    void* output = job.buffers(End::output)[0];
    check(rocfft_ext_memcpy_async(output, result.planes[0].data(), result.planes[0].size(), stream.get()));
    check(rocfft_ext_event_record(start.get(), stream.get()));
    job.execute();
    check(rocfft_ext_event_record(stop.get(), stream.get()));
    check(rocfft_ext_memcpy_async(result.planes[0].data(), output, result.planes[0].size(), stream.get()));
    check(rocfft_ext_synchronize(stream.get()));
    EXPECT_TRUE(result.read() == expected);
    double milliseconds = -1;
    check(rocfft_ext_event_elapsed(&milliseconds, start.get(), stop.get()));
    EXPECT_GT(milliseconds, 0);
}

TEST(LifeCycle, APlanStaysWithItsDevice) {
    int count = 0, current = -1;
    check(rocfft_ext_get_device_count(&count));
    if (count < 2) GTEST_SKIP() << "There is only one device.";
    check(rocfft_ext_set_device(1));
    Job job(parse_case(short_case));
    check(rocfft_ext_set_device(0));
    expect_right(job);
    check(rocfft_ext_get_device(&current));
    EXPECT_EQ(current, 0);
}

TEST(LifeCycle, PlansAndMemoryStayWithTheirBackEnd) {
    const rocfft_ext_backend usual = current_backend();
    check(rocfft_ext_set_backend(rocfft_ext_backend_cpu));
    Job job(parse_case(short_case));
    const Values expected = job.run();
    std::memset(job.buffers(End::output)[0], 0, layout_of(job.transform(), End::output).buffer_bytes());
    check(rocfft_ext_set_backend(rocfft_ext_backend_default));
    EXPECT_EQ(current_backend(), usual);
    job.execute();
    const auto* result = static_cast<std::complex<double>*>(job.buffers(End::output)[0]);
    EXPECT_TRUE(Values(result, result + expected.size()) == expected);
}

template <typename Body>
void in_threads(std::size_t count, Body body) {
    std::vector<std::jthread> threads;
    for (std::size_t index = 0; index < count; ++index) {
        threads.emplace_back([&body, index] { EXPECT_NO_THROW(body(index)); });
    }
}

TEST(Threads, OnePlanExecutesFromManyWithTheirOwnStreamsAndWorkBuffers) {
    Job shared(parse_case(case_with_work));
    in_threads(8, [&](std::size_t index) {
        Job own(shared.transform());
        own.input().fill_random(index);
        const Values expected = own.run();
        const auto stream = rocfft::create<rocfft::StreamHandle>(rocfft_ext_stream_create);
        check(rocfft_execution_info_set_stream(own.info(), stream.get()));
        for (int round = 0; round < 10; ++round) {
            own.upload();
            check(rocfft_execute(shared.plan(), own.buffers(End::input), nullptr, own.info()));
            check(rocfft_ext_synchronize(stream.get()));
            ASSERT_TRUE(own.download(End::output).read() == expected);
        }
    });
}

// They start with no kernel loaded, and so also race to compile, store and load the same ones.
TEST(Threads, ManyPlanExecuteAndDestroyTheSameAndDifferentTransforms) {
    constexpr std::array lines{short_case, "c2c f64 op 251", "r2c f32 op 45 batch=6", "c2r f32 op 15x9 batch=6"};
    constexpr std::size_t threads = 64;
    const std::size_t rounds = case_count(100, 4);
    check(rocfft_setup());
    check(rocfft_cleanup());
    std::vector<std::array<Values, lines.size()>> results(threads);
    in_threads(threads, [&](std::size_t index) {
        for (std::size_t round = 0; round < rounds; ++round) {
            const std::size_t which = (index + round) % lines.size();
            const Values result = Job(parse_case(lines[which])).run();
            if (round < lines.size()) results[index][which] = result;
            ASSERT_TRUE(result == results[index][which]);
        }
    });
    for (std::size_t which = 0; which < lines.size(); ++which) {
        const Values alone = Job(parse_case(lines[which])).run();
        for (const auto& own : results) EXPECT_TRUE(own[which].empty() || own[which] == alone) << lines[which];
    }
}

TEST(Threads, EachHasItsOwnLastError) {
    EXPECT_TRUE(is_refused(rocfft_plan_get_print(nullptr), rocfft_status_invalid_arg_value, "'plan'"));
    in_threads(1, [](std::size_t /*index*/) {
        EXPECT_STREQ(rocfft_ext_last_error(), "");
        rocfft_execution_info_create(nullptr);
    });
    EXPECT_NE(std::string(rocfft_ext_last_error()).find("'plan'"), std::string::npos);
}

std::string explanation_of(const Job& job) {
    const char* text = nullptr;
    check(rocfft_ext_plan_explain(job.plan(), &text));
    return text;
}

// Its destructor is registered before main, and so runs after those of whatever the library has made since.
struct LastToGo {
    std::optional<Job> job;
    std::string explanation;

    ~LastToGo() {
        if (!job) return;
        const bool is_right = job->verify().is_right() && explanation_of(*job) == explanation &&
                              rocfft_cleanup() == rocfft_status_success;
        job.reset();
        std::fputs(is_right ? "right to the end" : "wrong", stderr);
    }
} last_to_go;

[[noreturn]] void exit_with_live_plans() {
    check(rocfft_setup());
    last_to_go.explanation = explanation_of(last_to_go.job.emplace(parse_case(short_case)));
    [[maybe_unused]] static rocfft_plan volatile never_destroyed = make_plan(parse_case(short_case)).release();
    std::exit(0);
}

TEST(ExitDeathTest, PlansMayLiveUntilStaticDestructorsOrForever) {
    EXPECT_EXIT(exit_with_live_plans(), testing::ExitedWithCode(0), "right to the end");
}

}  // namespace
}  // namespace tests
