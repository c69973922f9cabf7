// Times work with the current device's events.
#pragma once

#include <algorithm>
#include <rocfft/rocfft.hpp>
#include <vector>

namespace client {

class Stopwatch {
  public:
    // Of what `work` puts on the default stream, or does before it returns. It waits for that.
    template <typename Work>
    double milliseconds(const Work& work) const {
        rocfft::check(rocfft_ext_event_record(start_.get(), nullptr));
        work();
        rocfft::check(rocfft_ext_event_record(stop_.get(), nullptr));
        double elapsed = 0;
        rocfft::check(rocfft_ext_event_elapsed(&elapsed, start_.get(), stop_.get()));
        return elapsed;
    }

  private:
    rocfft::EventHandle start_ = rocfft::create<rocfft::EventHandle>(rocfft_ext_event_create),
                        stop_ = rocfft::create<rocfft::EventHandle>(rocfft_ext_event_create);
};

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

}  // namespace client
