#include "timing.h"

#include <rocfft/rocfft.hpp>

namespace rider {

std::vector<double> time_executions(std::size_t trials, const std::function<void()>& refill,
                                    const std::function<void()>& execute) {
    const auto start = rocfft::create<rocfft::EventHandle>(rocfft_ext_event_create);
    const auto stop = rocfft::create<rocfft::EventHandle>(rocfft_ext_event_create);
    std::vector<double> milliseconds(trials + 1);
    for (double& time : milliseconds) {
        refill();
        rocfft::check(rocfft_ext_event_record(start.get(), nullptr));
        execute();
        rocfft::check(rocfft_ext_event_record(stop.get(), nullptr));
        rocfft::check(rocfft_ext_event_elapsed(&time, start.get(), stop.get()));
    }
    milliseconds.erase(milliseconds.begin());
    return milliseconds;
}

}  // namespace rider
