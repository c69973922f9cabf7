// One rank's part of a transform over several devices. It is plain data, made from the brick lists alone.
#pragma once

#include <functional>
#include <map>

#include "distributed/route.h"

namespace splitfft::distributed {

enum class Memory {
    input,
    output,
    borrowed,  // an output brick before it is needed, from the first address that suits a complex value
    even,      // where the data of every other stage arrives, and results wait to be sent
    odd,       // the same for the stages between
    pinned,    // on the host, for a network that cannot reach the device
};

struct Buffer {
    Memory memory = Memory::input;
    int index = 0;  // of a brick among this rank's; for our own memory, of the device

    auto operator<=>(const Buffer&) const = default;
};

struct Address {
    Buffer buffer;
    Index offset = 0;  // in bytes

    bool operator==(const Address&) const = default;
};

// Repeats whatever lies within it. Pitches are in bytes.
struct Loop {
    Index count = 1, from_pitch = 0, to_pitch = 0;
};

struct Step {
    enum class Kind { gate, transform, copy, send, receive };  // a gate only waits
    // Steps on one lane of a device run in order. Copies to another device use its number as their lane.
    static constexpr int computing = -1, to_host = -2, from_host = -3;

    Kind kind = Kind::gate;
    int stage = 0, device = 0, lane = computing;
    int peer = 0;            // the other rank of a message, which is on no lane
    std::vector<int> waits;  // earlier steps
    Address from, to;
    Problem problem;  // of a transform
    // What a copy or a message moves: contiguous runs, in loops with the innermost first.
    Index run_bytes = 0;
    std::vector<Loop> loops;

    bool is_message() const { return kind == Kind::send || kind == Kind::receive; }
    Index bytes() const;
};

struct Schedule {
    std::vector<Stage> stages;
    std::vector<Route> routes;
    std::vector<Step> steps;  // in the order to start them; each device's last is a gate that waits for all its others
    std::map<Buffer, Index> own_bytes;
};

struct ScheduleOptions {
    int rank = 0;
    bool through_host = false;      // may differ between ranks
    Index message_bytes = 1 << 16;  // as choose_routes takes it; the same on all ranks
};

// MPI counts in int, so no message is longer.
inline constexpr Index most_message_bytes = Index{1} << 30;

// The fields must have passed check_tiling.
Schedule make_schedule(const Fields& fields, const ScheduleOptions& options);

// The stages, and this rank's messages, memory and transforms, for people to read.
std::string explain(const Problem& problem, const Schedule& schedule,
                    const std::function<std::string(const Step&)>& explain_transform);

}  // namespace splitfft::distributed
