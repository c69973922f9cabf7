// One row's data on the device, which every library transforms in turn.
#pragma once

#include "common/reference.h"
#include "peers/peer.h"

namespace splitfft::perf {

// The same layout with its batch multiplied until the input has so many bytes.
client::Transform with_batch_for(client::Transform transform, std::size_t least_bytes);

class Workbench {
  public:
    explicit Workbench(const client::Transform& transform);

    const Arrays& arrays() const { return arrays_; }
    // Enqueues a copy of the original input, as transforms may overwrite theirs.
    void refill() const;
    // Runs once, and returns the worst error in epsilons at the start, middle and end of the batch.
    double error_of(const Run& run);

  private:
    // A few neighbouring entries of the batch. A reference for all would take minutes.
    struct Sample {
        std::size_t first;
        client::Values expected;
    };

    client::Layout entries(client::End end, std::size_t first) const;
    void* keep(std::size_t bytes, const void* contents = nullptr);

    client::Transform transform_;
    std::size_t sample_entries_;
    std::vector<Sample> samples_;
    std::vector<rocfft::Buffer<std::byte>> memory_;
    Arrays arrays_;
    client::Planes original_{};
    std::size_t input_bytes_ = 0;
    client::HostArray output_;
};

}  // namespace splitfft::perf
