// A transform made ready to run on the current device: its plan, buffers and filter. Failures throw rocfft::Error.
#pragma once

#include "common/host_array.h"
#include "common/planning.h"

namespace client {

struct Verdict {
    double error = 0;  // as error_in_epsilons gives it
    bool input_overwritten = false, gaps_written = false;

    // An error of 10 epsilons is no longer rounding.
    bool is_right() const { return error < 10 && !input_overwritten && !gaps_written; }
    std::string notes() const;
};

struct JobOptions {
    bool give_work_buffer = true;                   // or leave each execution to allocate one
    std::size_t input_bytes = 0, output_bytes = 0;  // for each plane, if more than the layout needs
};

class Job {
  public:
    explicit Job(const Transform& transform, const JobOptions& options = {});
    // With a plan that the caller made for this transform.
    Job(const Transform& transform, rocfft::PlanHandle plan, const JobOptions& options = {});

    // The plan that the first constructor makes, with the transform's callbacks.
    static rocfft::PlanHandle plan_for(const Transform& transform);

    // Random at first. After changing it, call upload().
    HostArray& input() { return input_; }
    const Values& filter() const { return filter_; }
    // Puts the input on the device, as it must be before each execution in place.
    void upload();
    void execute();
    // What the device holds now.
    HostArray download(End end) const;
    // Uploads, executes and returns the result.
    Values run();
    // Runs it, and compares with the reference.
    Verdict verify();

    const Transform& transform() const { return transform_; }
    rocfft_plan plan() const { return plan_.get(); }
    rocfft_execution_info info() const { return info_.get(); }
    // The arrays that rocfft_execute takes. In place they are the same.
    void** buffers(End end) { return pointers_.at(static_cast<int>(end)).data(); }

  private:
    void* keep(std::size_t bytes) { return memory_.emplace_back(bytes).data(); }
    void allocate(End end, std::size_t bytes);
    void upload(End end, const HostArray& array);
    void prepare_filter();

    Transform transform_;
    rocfft::PlanHandle plan_;
    rocfft::InfoHandle info_;
    HostArray input_;
    Values filter_;
    std::vector<rocfft::Buffer<std::byte>> memory_;
    std::array<std::array<void*, 2>, 2> pointers_{};
    std::array<std::size_t, 2> plane_bytes_{};
};

}  // namespace client
