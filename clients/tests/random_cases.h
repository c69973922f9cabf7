// Seeded random transforms.
#pragma once

#include <random>

#include "common/transform.h"

namespace tests {

class RandomCases {
  public:
    // No transform has many more points than `most_points`, its batch aside.
    RandomCases(std::uint64_t seed, std::size_t most_points) : random_(seed), most_points_(most_points) {}

    // Any type, precision, placement and layout that rocfft_plan_create takes.
    client::Transform plain();
    // Up to 8 axes, of which any are transformed.
    client::Transform any_axes();
    client::Transform trigonometric();
    client::Transform padded_and_cropped();
    client::Transform convolution();

  private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    std::size_t length(std::size_t limit);
    client::Transform start(std::size_t rank);
    client::Transform fourier(std::size_t rank);
    void add_windows(client::Transform& transform);
    void scatter(client::Transform& transform, client::End end);
    client::Transform finish(client::Transform transform);

    std::mt19937_64 random_;
    std::size_t most_points_;
};

}  // namespace tests
