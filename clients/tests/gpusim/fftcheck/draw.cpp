#include "draw.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <stdexcept>

#include "tests/random_cases.h"

namespace gpusim {
namespace {

using namespace client;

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
    for (tests::RandomCases cases(random(), std::size_t{1} << 18); rows.size() < count;) {
        const Transform transform = cases.plain();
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
