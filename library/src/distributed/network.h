// The ranks that share a transform.
#pragma once

#include <functional>
#include <memory>

#include "distributed/step.h"
#include "plan/target.h"

namespace splitfft::distributed {

// A send or a receive, which can be started again once it has been waited for.
class Message {
  public:
    virtual ~Message() = default;
    virtual void start(void* data) = 0;
    virtual void wait() = 0;
};

// This class is one process on its own, which has no messages.
class Network {
  public:
    virtual ~Network() = default;
    virtual int rank() const { return 0; }
    virtual bool reaches_memory_of(Backend /*backend*/) const { return true; }
    virtual std::unique_ptr<Message> prepare(const Step& /*message*/) { return nullptr; }

    // The rest are collective.
    virtual int least(int value) { return value; }
    virtual std::string concatenate(std::string_view bytes) { return std::string(bytes); }
    std::string broadcast(const std::string& text, int from) { return concatenate(rank() == from ? text : ""); }
    std::vector<Brick> all_bricks(const std::vector<Brick>& own);
    // If the work throws on any rank, this throws on all.
    void together(const std::function<void()>& work);
};

// Takes a pointer to an MPI_Comm, which must live until the result is called. That call is collective. Throws in a
// build without MPI.
using NetworkMaker = std::function<std::unique_ptr<Network>()>;
NetworkMaker mpi_network(const void* communicator);

}  // namespace splitfft::distributed
