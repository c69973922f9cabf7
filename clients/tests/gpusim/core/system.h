// The simulated machine as a whole: which GPUs it has, its one lock and its counters.
#pragma once

#include <gpusim/counters.h>

#include <chrono>
#include <functional>
#include <string>

#include "core/basics.h"

// Another name for an entry point. Parameters that only the alias has, such as a stream, are ignored.
#define GPUSIM_ALIAS(name, target) [[gnu::alias(#target)]] decltype(target) name

namespace gpusim {

using Clock = std::chrono::steady_clock;
using Event = Clock::time_point;

extern gpusim_counters counters;

// The one object of its type. Libraries call the runtime while the process exits, so its state is never destroyed.
template <class T>
T& immortal() {
    static T* const object = new T;
    return *object;
}

const std::string& simulated_arch();
int device_count(const char* arch_prefix);
// These read the environment at each call.
bool has_peer_access();
bool has_unified_memory();
bool has_old_hip();

// Runs one API call under the lock, and turns a fault into a message and that API's status code.
int guarded(int on_fault, const std::function<void()>& call);

// Throws when gpusim_fail_after says so.
void maybe_fail();

template <class Map>
auto& named(Map& symbols, const std::string& name) {
    const auto found = symbols.find(name);
    if (found == symbols.end()) throw Fault("the module has no " + name);
    return found->second;
}

inline float milliseconds_between(const Event& start, const Event& stop) {
    return std::chrono::duration<float, std::milli>(stop - start).count();
}

}  // namespace gpusim
