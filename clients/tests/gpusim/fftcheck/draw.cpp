#include "draw.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <stdexcept>

namespace gpusim {
namespace {

using namespace client;

class LayoutDrawer {
  public:
    explicit LayoutDrawer(std::mt19937& random) : random_(random) {}

    Transform draw() {
        Sizes lengths(1 + below(3));
        for (std::size_t& length : lengths) length = draw_length(lengths.size());
        const auto type = static_cast<rocfft_transform_type>(below(4));
        Transform transform = make_transform(type, lengths, 1 + below(5));
        transform.in_place = one_in(2);
        if (one_in(2)) transform.precision = rocfft_precision_double;
        if (one_in(5)) transform.scale = 0.125;
        if (one_in(3)) return transform;

        const End complex_end = type == rocfft_transform_type_real_forward ? End::output : End::input;
        const End other_end = complex_end == End::input ? End::output : End::input;
        scatter(transform, complex_end);
        transform.in_place ? overlay(transform, other_end, complex_end) : scatter(transform, other_end);
        return transform;
    }

  private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }

    std::size_t draw_length(std::size_t rank) {
        const std::size_t limit = rank == 1 ? 64 << 3 * below(5) : rank == 2 ? 16 << 2 * below(3) : 8 << below(4);
        if (one_in(2)) return 1 + below(limit);
        constexpr std::array<std::size_t, 9> factors{2, 2, 2, 3, 3, 5, 7, 11, 13};
        for (std::size_t length = 1;;) {
            const std::size_t longer = length * factors.at(below(factors.size()));
            if (longer > limit) return length;
            length = longer;
        }
    }

    // A real transform in place keeps its rows contiguous and interleaved.
    void scatter(Transform& transform, End end) {
        const bool is_free = !transform.in_place || !transform.has(rocfft_ext_axis_real);
        const Layout layout = layout_of(transform, end);
        Sizes order(transform.axes.size());
        std::iota(order.begin(), order.end(), 0);
        if (is_free && one_in(3)) std::ranges::shuffle(order, random_);
        std::size_t step = is_free && one_in(2) ? 1 + below(3) : 1;
        for (const std::size_t axis : order) {
            transform.axes[axis].*stride_member(end) = step;
            step = step * layout.extents[axis] + (one_in(2) ? below(4) : 0);
        }
        transform.placing(end).offsets.fill(one_in(3) ? below(9) : 0);
        transform.placing(end).planar = is_free && !layout.real && one_in(4);
    }

    // Puts one side on the bytes of the other.
    static void overlay(Transform& transform, End end, End model) {
        const std::size_t factor = transform.has(rocfft_ext_axis_real) ? 2 : 1;
        for (rocfft_ext_axis& axis : transform.axes)
            axis.*stride_member(end) = axis.*stride_member(model) * (axis.kind == rocfft_ext_axis_real ? 1 : factor);
        transform.placing(end) = transform.placing(model);
        for (std::size_t& offset : transform.placing(end).offsets) offset *= factor;
    }

    std::mt19937& random_;
};

// Powers of two, lengths with factors up to 13, and the rest; each even or odd.
std::pair<int, bool> sort_of(std::size_t length) {
    std::size_t rest = length;
    for (const std::size_t prime : {2, 3, 5, 7, 11, 13})
        while (rest % prime == 0) rest /= prime;
    return {std::has_single_bit(length) ? 0 : rest == 1 ? 1 : 2, length % 2 == 0};
}

// Within a factor of `spread`, uniformly in its logarithm.
std::size_t length_near(std::size_t length, double spread, std::mt19937& random) {
    std::uniform_real_distribution<double> exponent(-1, 1);
    for (;;) {
        const auto drawn = static_cast<std::size_t>(std::lround(double(length) * std::pow(spread, exponent(random))));
        if (drawn > 0 && sort_of(drawn) == sort_of(length)) return drawn;
    }
}

Transform resized(const Transform& model, std::mt19937& random) {
    const bool batch_is_innermost = model.batch() > 1 && layout_of(model, End::input).strides.back() == 1;
    Transform transform = model;
    auto batch = static_cast<double>(model.batch());
    for (rocfft_ext_axis& axis : transform.axes) {
        const std::size_t before = axis.length;
        axis = {axis.kind, &axis == &transform.axes.back()
                               ? static_cast<std::size_t>(std::max(1.0, std::round(batch)))
                               : length_near(before, model.rank() == 1 ? 2.5 : 2.1, random)};
        batch *= double(before) / double(axis.length);
    }
    if (!batch_is_innermost) return transform;
    const Transform packed = with_explicit_strides(transform);
    for (const End end : {End::input, End::output}) {
        for (std::size_t axis = 0; axis < transform.rank(); ++axis)
            transform.axes[axis].*stride_member(end) = packed.axes[axis].*stride_member(end) * transform.batch();
        transform.axes.back().*stride_member(end) = 1;
    }
    return transform;
}

}  // namespace

std::vector<SuiteRow> draw_layouts(std::size_t count, std::mt19937& random) {
    std::vector<SuiteRow> rows;
    while (rows.size() < count) {
        const Transform transform = LayoutDrawer(random).draw();
        rows.push_back({"", case_line(transform), transform});
    }
    return rows;
}

std::vector<SuiteRow> draw_like(const std::vector<SuiteRow>& suite, std::size_t count, std::mt19937& random) {
    if (suite.empty()) throw std::invalid_argument("there are no rows to draw from");
    const auto key = [](const Transform& t) { return std::pair{transform_type(t), t.lengths()}; };
    std::set<std::pair<rocfft_transform_type, Sizes>> taken;
    for (const SuiteRow& row : suite) taken.insert(key(row.transform));
    std::vector<SuiteRow> rows;
    while (rows.size() < count) {
        // Each draw has its own stretch of the suite. Sizes repeat only where a stretch has no new ones left.
        const SuiteRow* model = nullptr;
        Transform transform;
        for (int tries = 0; tries == 0 || (tries < 100 && !taken.insert(key(transform)).second); ++tries) {
            model = &suite[(rows.size() * suite.size() + random() % suite.size()) / count];
            transform = resized(model->transform, random);
        }
        rows.push_back({model->group, case_line(transform), transform});
    }
    return rows;
}

}  // namespace gpusim
