// Runs a schedule: lanes are streams, waits are events, and messages go through the network.
#pragma once

#include <tuple>

#include "distributed/network.h"
#include "distributed/schedule.h"
#include "runtime/device.h"

namespace splitfft::distributed {

class Executor {
  public:
    // Takes the kernels, memory, streams and events that the steps need, and keeps them.
    Executor(const Schedule& schedule, const Problem& problem, Network& network, const PrepareOptions& options);

    // With a pointer for each of this rank's bricks. Returns when all is done. If a device fails, the messages still
    // travel, so that no other rank is left waiting, and then this throws.
    void run(void* const* in, void* const* out);

    // That of a transform step.
    std::string explain(const Step& step) const;

  private:
    struct Lane {
        Device* device = nullptr;
        void* stream = nullptr;
        bool is_connected = true;  // the device reaches both ends of its copies
    };
    struct Prepared {
        Lane lane;
        void* event = nullptr;  // only if another step waits for this one
        const Executable* executable = nullptr;
        std::unique_ptr<Message> message;
    };

    Device& device(int ordinal);
    void* keep(int ordinal, void* handle, void (Device::*release)(void*) noexcept);
    Lane lane_of(const Step& step);
    const Executable* executable_of(const Step& step, const PrepareOptions& options);
    char* pointer(const Address& address, void* const* in, void* const* out) const;
    void run_on_device(const Step& step, const Prepared& prepared, char* from, char* to) const;

    const std::vector<Step>& steps_;
    Index output_bytes_;  // of an element
    bool has_real_output_;
    std::map<int, std::shared_ptr<Device>> devices_;
    std::vector<std::shared_ptr<void>> handles_;
    std::vector<std::tuple<int, Problem, std::unique_ptr<Executable>>> executables_;
    std::map<std::pair<int, int>, Lane> lanes_;  // by device and number
    std::map<Buffer, void*> buffers_;
    std::map<int, void*> work_;  // each device's transforms run one at a time, and share it
    std::vector<Prepared> prepared_;
};

}  // namespace splitfft::distributed
