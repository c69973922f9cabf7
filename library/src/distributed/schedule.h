// One rank's part of a transform over several devices. It is plain data, made from the brick lists alone.
#pragma once

#include <functional>
#include <map>

#include "distributed/step.h"

namespace splitfft::distributed {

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

// The fields must have passed check_tiling.
Schedule make_schedule(const Fields& fields, const ScheduleOptions& options);

// The stages, and this rank's messages, memory and transforms, for people to read.
std::string explain(const Problem& problem, const Schedule& schedule,
                    const std::function<std::string(const Step&)>& explain_transform);

}  // namespace splitfft::distributed
