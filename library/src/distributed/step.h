// One transform, copy or message of a schedule, and the memory that it works on.
#pragma once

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

// Where a box's elements lie.
struct View {
    Box box;
    Address start;
    Point strides{};  // in elements
    Index element_bytes = 0;

    View within(const Box& inner) const;
};

// Gives a copy or a message the longest runs and the fewest loops that move the box in that order.
void set_pattern(Step& step, const View& from, const View& to, const Order& order);

// Gives a transform the work of its stage on one box.
void set_problem(Step& step, const View& from, const View& to, const Problem& whole, const std::vector<Stage>& stages);

}  // namespace splitfft::distributed
