// A tile has one transformed dimension, but a small plane or cube that is dense in memory can pass for one.
#pragma once

#include <optional>
#include <vector>

#include "plan/work.h"

namespace splitfft::cpu {

struct OneLine {
    Work work;
    // If there are any, the work's only operation stands for transforms along axes of these lengths, the fastest first.
    std::vector<int> axes;

    std::vector<int> axes_of(const Op& transform) const {
        return axes.empty() ? std::vector{int(transform.length)} : axes;
    }
};

// Nothing if the CPU cannot run it.
std::optional<OneLine> as_one_line(const Work& work);

inline constexpr Index longest_line = 8193;

}  // namespace splitfft::cpu
