#include "random_fields.h"

#include <algorithm>
#include <numeric>
#include <random>

using namespace client;

namespace {

class Draw {
  public:
    explicit Draw(std::uint64_t seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }

    // Cuts again and again, along one axis (slabs), two (pencils) or any.
    std::vector<Brick> tiling(const Sizes& extents, std::size_t count) {
        const Sizes axes{below(extents.size()), below(extents.size())};
        const std::size_t choices = below(3);
        std::vector<Brick> bricks{{Sizes(extents.size()), extents}};
        while (bricks.size() < count) {
            const std::size_t axis = choices == 2 ? below(extents.size()) : axes[below(choices + 1)];
            Brick& first = bricks[below(bricks.size())];
            Brick second = first;
            const std::size_t extent = first.upper[axis] - first.lower[axis];
            first.upper[axis] = second.lower[axis] +=
                extent < 2 || one_in(8) ? below(extent + 1) : 1 + below(extent - 1);
            bricks.push_back(second);
        }
        return bricks;
    }

    // Mostly packed; else in another order, or with gaps.
    void set_strides(std::vector<Brick>& bricks) {
        Sizes order(bricks[0].lower.size());
        std::iota(order.begin(), order.end(), 0);
        const bool has_gaps = one_in(3), is_shuffled = one_in(3), each_differs = one_in(6);
        for (Brick& brick : bricks) {
            for (std::size_t i = 1; (each_differs || (is_shuffled && &brick == bricks.data())) && i < order.size(); ++i)
                std::swap(order[i], order[below(i + 1)]);
            brick.strides.resize(order.size());
            std::size_t stride = has_gaps && one_in(4) ? 2 : 1;
            for (const std::size_t axis : order) {
                brick.strides[axis] = stride;
                stride = stride * (brick.upper[axis] - brick.lower[axis]) + (has_gaps ? below(3) : 0);
            }
        }
    }

  private:
    std::mt19937_64 random_;
};

}  // namespace

Transform random_fields(std::uint64_t seed, int ranks, int devices) {
    Draw draw(seed);
    Sizes lengths(std::max(1 + draw.below(3), 1 + draw.below(3)));
    for (std::size_t& length : lengths) length = 1 + draw.below(lengths.size() == 1 ? 100 : 16);
    const auto type = static_cast<rocfft_transform_type>(draw.below(4));
    Transform transform = make_transform(type, lengths, draw.one_in(2) ? 1 : 1 + draw.below(6));
    transform.precision = static_cast<rocfft_precision>(draw.below(5) / 2);
    transform.in_place = draw.one_in(3);
    transform.overwrite_input = draw.one_in(6);
    transform.scale = draw.one_in(3) ? -0.125 : 1;

    const std::size_t places = static_cast<std::size_t>(ranks) * devices;
    for (const End end : {End::input, End::output}) {
        const bool follows_input = end == End::output && (transform.in_place || draw.one_in(3));
        const Sizes extents = layout_of(transform, end).extents;
        std::vector<Brick> bricks =
            draw.tiling(extents, follows_input ? transform.in.bricks.size() : 1 + draw.below(places + 3));
        const bool is_same_space = end == End::output && extents == layout_of(transform, End::input).extents;
        if (follows_input && is_same_space && draw.one_in(3)) bricks = transform.in.bricks;
        draw.set_strides(bricks);
        for (std::size_t index = 0, first = draw.below(places); index < bricks.size(); ++index) {
            const auto place = static_cast<int>((first + index) % places);
            bricks[index].rank = follows_input ? transform.in.bricks[index].rank : place / devices;
            bricks[index].device = follows_input ? transform.in.bricks[index].device : place % devices;
        }
        transform.placing(end).bricks = bricks;
    }
    return transform;
}
