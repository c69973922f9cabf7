// Times executions with the device's events.
#pragma once

#include <functional>
#include <vector>

namespace rider {

// In milliseconds, after one execution to warm up. `refill` runs before each, outside the time.
std::vector<double> time_executions(std::size_t trials, const std::function<void()>& refill,
                                    const std::function<void()>& execute);

}  // namespace rider
