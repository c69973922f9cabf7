// Seeded transforms whose sides are tiled at random.
#pragma once

#include <cstdint>

#include "common/transform.h"

// Among so many ranks with so many devices each. Some bricks are empty, and some ranks have none.
client::Transform random_fields(std::uint64_t seed, int ranks, int devices);
