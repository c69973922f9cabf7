// The tilings that the data passes through, and the axes that are transformed in each.
#pragma once

#include <bitset>

#include "distributed/bricks.h"

namespace splitfft::distributed {

using Axes = std::bitset<axis_count>;

struct Stage {
    Axes axes;                 // every part holds these whole
    std::vector<Brick> parts;  // none is empty
    Format before = Format::interleaved, after = Format::interleaved;
};

// The first stage's parts are the input bricks and the last one's the output bricks, with an exchange between each
// stage and the next. If there is only one, each input brick becomes the output brick with the same lower corner.
std::vector<Stage> choose_stages(const Fields& fields);

// What a part holds before or after its transform: the two differ in the stage that has the halved axis.
Box box_of(const Problem& problem, const Stage& stage, const Brick& part, Format format);

const Brick& largest_part(const std::vector<Brick>& parts);

}  // namespace splitfft::distributed
