// A transform with fields, made ready to run on this rank's devices. Everything here is collective.
#pragma once

#include "common/job.h"
#include "common/ranks.h"

namespace client {

// Packed bricks that cut each axis (the batch is last) into even shares. Each rank takes `devices` of them in turn.
std::vector<Brick> grid_bricks(const Transform& transform, End end, const Sizes& grid, int devices);

// With this rank's bricks of the transform's fields. On paper if there is a target.
rocfft::PlanHandle make_spread_plan(const Transform& transform, const Ranks& ranks, const std::string& target = "");

class SpreadJob {
  public:
    SpreadJob(const Transform& transform, const Ranks& ranks);

    // Puts the input on the devices. It is random at first.
    void upload();
    void execute();
    // Every rank computes the whole reference.
    Verdict verify();

    rocfft_plan plan() const { return plan_.get(); }
    // The array that rocfft_execute takes.
    std::vector<void*>& buffers(End end) { return pointers_.at(static_cast<int>(end)); }

  private:
    struct Share {
        Sizes lower;
        int device;
        HostArray array;
    };

    std::vector<Share> own_shares(End end) const;
    void upload(End end);
    HostArray download(End end, std::size_t index);
    std::vector<Share>& shares(End end) { return shares_.at(static_cast<int>(end)); }

    Transform transform_;
    const Ranks& ranks_;
    rocfft::PlanHandle plan_;
    std::array<std::vector<Share>, 2> shares_;
    std::array<std::vector<void*>, 2> pointers_;
    std::vector<rocfft::Buffer<std::byte>> memory_;
};

}  // namespace client
