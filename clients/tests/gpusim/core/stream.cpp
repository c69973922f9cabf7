#include "core/stream.h"

#include <map>

namespace gpusim {
namespace {

constexpr int global_mode = 0, relaxed_mode = 2;
thread_local int capture_mode = global_mode;

struct Capture {
    Graph graph;
    bool spoilt = false;
};

std::map<Stream*, Capture>& captures() { return immortal<std::map<Stream*, Capture>>(); }

[[noreturn]] void spoil_captures(const std::string& what) {
    for (auto& [stream, capture] : captures()) capture.spoilt = true;
    throw Fault(what + " during a capture");
}

void check_default_stream(const Stream* used) {
    for (const auto& [stream, capture] : captures())
        if (!used && stream->waits_for_default) spoil_captures("use of the default stream");
}

}  // namespace

void enqueue(Stream* stream, const std::function<void()>& work) {
    check_default_stream(stream);
    is_capturing(stream) ? captures()[stream].graph.push_back(work) : work();
}

void begin_capture(Stream* stream) {
    if (!stream || !captures().try_emplace(stream).second) throw Fault("this stream cannot begin a capture");
}

Graph* end_capture(Stream* stream) {
    auto ended = captures().extract(stream);
    if (ended.empty() || ended.mapped().spoilt) throw Fault("there is no capture, or it was spoilt");
    return new Graph(std::move(ended.mapped().graph));
}

bool is_capturing(Stream* stream) { return captures().contains(stream); }

bool is_any_capturing() { return !captures().empty(); }

void launch_graph(const Graph& graph, Stream* stream) {
    for (const auto& work : graph) enqueue(stream, work);
}

void exchange_capture_mode(int& mode) { std::swap(mode, capture_mode); }

void require_no_capture_unless_relaxed() {
    if (capture_mode != relaxed_mode && is_any_capturing()) spoil_captures("an allocation, a release or a wait");
}

void synchronize_stream(Stream* stream) {
    if (is_capturing(stream)) spoil_captures("a wait for the captured stream");
    check_default_stream(stream);
    require_no_capture_unless_relaxed();
}

void synchronize_device() {
    if (is_any_capturing()) spoil_captures("a wait for the device");
}

}  // namespace gpusim
