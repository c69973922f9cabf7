// The ranks that share a transform.
#pragma once

#include <functional>
#include <memory>

#include "distributed/schedule.h"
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
    virtual bool any(bool condition) { return condition; }
    virtual std::vector<std::string> gather(const std::string& bytes) { return {bytes}; }
    // If the work throws on any rank, this throws on all.
    void together(const std::function<void()>& work);
};

// Takes a pointer to an MPI_Comm, and keeps the communicator. Calling the result is collective. Throws in a build
// without MPI.
using NetworkMaker = std::function<std::unique_ptr<Network>()>;
NetworkMaker mpi_network(const void* communicator);

}  // namespace splitfft::distributed
