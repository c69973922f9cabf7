// The CUDA driver's calls for streams, events and graphs.
#include "nvidia/cuda.h"

using namespace gpusim;
using namespace gpusim::nvidia;

#pragma GCC visibility push(default)
extern "C" {

int cuStreamCreate(Stream** stream, unsigned flags) {
    return in_context(invalid_value, [&] { *stream = new Stream{flags == 0}; });
}
int cuStreamDestroy_v2(Stream* stream) {
    return in_context(invalid_value, [&] { delete stream; });
}
int cuStreamSynchronize(Stream* stream) {
    return in_context(capture_unsupported, [&] { synchronize_stream(stream); });
}
int cuCtxSynchronize() { return in_context(capture_unsupported, synchronize_device); }

// These have nothing to do.
int cuStreamQuery() { return ready(); }
GPUSIM_ALIAS(cuStreamWaitEvent, cuStreamQuery);
GPUSIM_ALIAS(cuEventSynchronize, cuStreamQuery);
GPUSIM_ALIAS(cuEventQuery, cuStreamQuery);

int cuEventCreate(Event** event, unsigned) {
    return in_context(invalid_value, [&] { *event = new Event; });
}
int cuEventDestroy_v2(Event* event) {
    return in_context(invalid_value, [&] { delete event; });
}
int cuEventRecord(Event* event, Stream*) { return answer(event, Clock::now(), ready()); }
int cuEventElapsedTime(float* ms, Event* start, Event* stop) {
    return answer(ms, milliseconds_between(*start, *stop), ready());
}
GPUSIM_ALIAS(cuEventElapsedTime_v2, cuEventElapsedTime);

int cuThreadExchangeStreamCaptureMode(int* mode) {
    return guarded(invalid_value, [&] { exchange_capture_mode(*mode); });
}
int cuStreamBeginCapture_v2(Stream* stream) {
    return in_context(capture_unsupported, [&] { begin_capture(stream); });
}
int cuStreamEndCapture(Stream* stream, Graph** graph) {
    return in_context(capture_unsupported, [&] { *graph = end_capture(stream); });
}
int cuStreamIsCapturing(Stream* stream, int* status) {
    return in_context(invalid_value, [&] { *status = is_capturing(stream); });
}
int cuGraphInstantiateWithFlags(Graph** runnable, const Graph* graph) {
    return in_context(invalid_value, [&] { *runnable = new Graph(*graph); });
}
int cuGraphLaunch(const Graph* runnable, Stream* stream) {
    return in_context(launch_failed, [&] { launch_graph(*runnable, stream); });
}
int cuGraphDestroy(Graph* graph) {
    return guarded(invalid_value, [&] { delete graph; });
}
GPUSIM_ALIAS(cuGraphExecDestroy, cuGraphDestroy);

}  // extern "C"
#pragma GCC visibility pop
