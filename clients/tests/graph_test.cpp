// Executions that are captured in a graph. A capture forbids most calls that allocate or wait, in every thread.
#include <thread>

#include "vendor_calls.h"

namespace tests {
namespace {

class Graphs : public GpuTest {
  protected:
    void begin_capture() {
        constexpr int global_mode = 0;
        stream = rocfft::create<rocfft::StreamHandle>(rocfft_ext_stream_create);
        ASSERT_EQ(vendor_call("hipStreamBeginCapture", "cuStreamBeginCapture_v2", stream.get(), global_mode), 0);
    }

    void end_capture() {
        void* graph = nullptr;
        ASSERT_EQ(vendor_call("hipStreamEndCapture", "cuStreamEndCapture", stream.get(), &graph), 0);
        EXPECT_EQ(vendor_call("hipGraphInstantiateWithFlags", "cuGraphInstantiateWithFlags", &runnable_, graph, 0ULL),
                  0);
        vendor_call("hipGraphDestroy", "cuGraphDestroy", graph);
    }

    void capture(rocfft_plan plan, Job& buffers, End output = End::output) {
        check(rocfft_execution_info_set_stream(buffers.info(), stream.get()));
        check(rocfft_execute(plan, buffers.buffers(End::input), buffers.buffers(output), buffers.info()));
    }

    // The graph's result for new input, which must be that of a plain execution.
    void expect_replays(Job& job, End output = End::output) {
        for (const std::uint64_t which : {7, 8}) {
            job.input().fill_random(which);
            job.upload();
            ASSERT_EQ(vendor_call("hipGraphLaunch", "cuGraphLaunch", runnable_, stream.get()), 0);
            check(rocfft_ext_synchronize(stream.get()));
            const Values replayed = job.download(output).read();
            EXPECT_LT(error_in_epsilons(replayed, job.run(), job.transform().precision), 3);
        }
    }

    void TearDown() override {
        if (runnable_ != nullptr) vendor_call("hipGraphExecDestroy", "cuGraphExecDestroy", runnable_);
    }

    rocfft::StreamHandle stream;

  private:
    void* runnable_ = nullptr;
};

TEST_F(Graphs, AFirstExecutionIsCapturedAndReplayed) {
    Job job(parse_case(case_with_work));
    begin_capture();
    capture(job.plan(), job);
    end_capture();
    expect_replays(job);
}

// The job's plan has no tables in common with the others, so theirs must be uploaded.
TEST_F(Graphs, PlanningInThisThreadOrAnotherSpoilsNoCapture) {
    Job job(parse_case(case_with_work));
    rocfft::PlanHandle here, elsewhere;
    begin_capture();
    capture(job.plan(), job);
    here = make_plan(parse_case(short_case));
    const ScopedVariable machine("GPUSIM_OLD_HIP", "1");
    std::jthread([&] { EXPECT_NO_THROW(elsewhere = make_plan(parse_case("c2c f64 op 251"))); }).join();
    end_capture();
    expect_replays(job);
}

TEST_F(Graphs, AnExecutionThatAllocatesAndWaitsOnAnotherStreamSpoilsNoCapture) {
    Job job(parse_case(case_with_work)), beside(parse_case(case_with_work), {.give_work_buffer = false});
    const auto other = rocfft::create<rocfft::StreamHandle>(rocfft_ext_stream_create);
    check(rocfft_execution_info_set_stream(beside.info(), other.get()));
    begin_capture();
    capture(job.plan(), job);
    beside.execute();
    end_capture();
    expect_replays(job);
}

TEST_F(Graphs, OneBufferGivenTwiceIsPlannedDuringTheCapture) {
    Job job(parse_case(short_case));
    begin_capture();
    capture(job.plan(), job, End::input);
    end_capture();
    expect_replays(job, End::input);
}

TEST_F(Graphs, AMissingWorkBufferIsRefusedAndTheCaptureGoesOn) {
    Job without(parse_case(case_with_work), {.give_work_buffer = false}), with(parse_case(case_with_work));
    begin_capture();
    check(rocfft_execution_info_set_stream(without.info(), stream.get()));
    EXPECT_TRUE(is_refused(rocfft_execute(without.plan(), without.buffers(End::input), nullptr, without.info()),
                           rocfft_status_invalid_work_buffer, "captured"));
    capture(with.plan(), with);
    end_capture();
    expect_replays(with);
}

}  // namespace
}  // namespace tests
