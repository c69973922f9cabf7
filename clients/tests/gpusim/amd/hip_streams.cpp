// HIP's calls for streams, events and graphs.
#include "amd/hip.h"

using namespace gpusim;
using namespace gpusim::amd;

#pragma GCC visibility push(default)
extern "C" {

int hipStreamCreateWithFlags(Stream** stream, unsigned flags) { return answer(stream, new Stream{flags == 0}); }
int hipStreamCreate(Stream** stream) { return hipStreamCreateWithFlags(stream, 0); }
int hipStreamDestroy(Stream* stream) {
    delete stream;
    return success;
}
int hipStreamSynchronize(Stream* stream) {
    return attempt(capture_unsupported, [&] {
        if (stream && is_any_capturing() && has_old_hip())
            throw Fault("an old HIP refuses this wait, but spoils nothing");
        synchronize_stream(stream);
    });
}
int hipDeviceSynchronize() { return attempt(capture_unsupported, synchronize_device); }

int hipEventCreate(Event** event) { return answer(event, new Event); }
GPUSIM_ALIAS(hipEventCreateWithFlags, hipEventCreate);
int hipEventDestroy(Event* event) {
    delete event;
    return success;
}
int hipEventRecord(Event* event, Stream*) { return answer(event, Clock::now()); }
int hipEventElapsedTime(float* ms, Event* start, Event* stop) {
    return answer(ms, milliseconds_between(*start, *stop));
}

int hipThreadExchangeStreamCaptureMode(int* mode) {
    exchange_capture_mode(*mode);
    return success;
}
int hipStreamBeginCapture(Stream* stream) {
    return attempt(capture_unsupported, [&] { begin_capture(stream); });
}
int hipStreamEndCapture(Stream* stream, Graph** graph) {
    return attempt(capture_unsupported, [&] { *graph = end_capture(stream); });
}
int hipStreamIsCapturing(Stream* stream, int* status) {
    return attempt(invalid_value, [&] { *status = is_capturing(stream); });
}
int hipGraphInstantiate(Graph** runnable, const Graph* graph) { return answer(runnable, new Graph(*graph)); }
GPUSIM_ALIAS(hipGraphInstantiateWithFlags, hipGraphInstantiate);
int hipGraphLaunch(const Graph* runnable, Stream* stream) {
    return attempt(launch_failure, [&] { launch_graph(*runnable, stream); });
}
int hipGraphDestroy(Graph* graph) {
    delete graph;
    return success;
}
GPUSIM_ALIAS(hipGraphExecDestroy, hipGraphDestroy);

}  // extern "C"
#pragma GCC visibility pop
