// Streams, on which work runs at once unless it is being captured in a graph. Every capture has the global mode, the
// strictest: a call that it forbids throws, and spoils it. Call these under the lock.
#pragma once

#include <vector>

#include "core/system.h"

namespace gpusim {

struct Stream {
    bool waits_for_default = true;
};

using Graph = std::vector<std::function<void()>>;

void enqueue(Stream* stream, const std::function<void()>& work);

void begin_capture(Stream* stream);
Graph* end_capture(Stream* stream);
bool is_capturing(Stream* stream);
bool is_any_capturing();
void launch_graph(const Graph& graph, Stream* stream);

// The calling thread's mode: only in the relaxed one may it allocate, free or wait for a stream during any capture.
void exchange_capture_mode(int& mode);
void require_no_capture_unless_relaxed();
void synchronize_stream(Stream* stream);
void synchronize_device();

}  // namespace gpusim
