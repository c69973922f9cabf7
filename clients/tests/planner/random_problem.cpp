#include "random_problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace splitfft::test {
namespace {

class Draw {
  public:
    explicit Draw(std::mt19937& random) : random_(random) {}
    Index below(Index n) { return static_cast<Index>(random_() % n); }
    bool one_in(Index n) { return below(n) == 0; }

    Index length(Index limit) {
        if (one_in(2)) return 1 + below(limit);
        constexpr std::array<Index, 8> primes{2, 2, 2, 2, 3, 3, 5, 7};
        Index n = 1;
        for (Index p = 1; n * p <= limit; p = primes.at(below(primes.size()))) n *= p;
        return n;
    }

    // Packed in any order, perhaps with gaps.
    std::vector<Index> strides(const std::vector<Index>& counts, bool scattered) {
        std::vector<std::size_t> order(counts.size());
        std::iota(order.begin(), order.end(), 0);
        if (scattered && one_in(2)) std::ranges::shuffle(order, random_);
        std::vector<Index> all(counts.size());
        Index step = scattered ? 1 + below(2) : 1;
        for (const std::size_t a : order) {
            all[a] = step;
            step = step * counts[a] + (scattered ? below(3) : 0);
        }
        return all;
    }

  private:
    std::mt19937& random_;
};

void draw_axes(Problem& problem, Draw& draw) {
    const bool cosines = draw.one_in(5), real = !cosines && draw.one_in(2);
    problem.operation = cosines ? Operation::forward : static_cast<Operation>(draw.below(draw.one_in(2) ? 4 : 2));
    const Index rank = draw.one_in(2) ? 1 : 2 + draw.below(draw.one_in(4) ? 3 : 2);
    constexpr std::array<Index, 4> limits{700, 70, 20, 9};
    for (Index a = 0; a < rank; ++a) {
        const AxisKind kind = cosines ? static_cast<AxisKind>(static_cast<Index>(AxisKind::dct1) + draw.below(8))
                              : real && a == 0 ? AxisKind::halved
                                               : AxisKind::complex;
        const Index length = draw.length(draw.one_in(8) ? 4 : limits.at(rank - 1));
        problem.axes.push_back({.length = kind == AxisKind::dct1 ? length + 1 : length, .kind = kind});
    }
    for (Index count = draw.below(3); count > 0; --count) problem.axes.push_back({.length = 1 + draw.below(6)});

    const auto format = [&](bool reals) {
        return reals ? Format::real : draw.one_in(5) ? Format::planar : Format::interleaved;
    };
    problem.in.format = format(cosines || (real && problem.operation != Operation::inverse));
    problem.out.format = format(cosines || (real && problem.operation != Operation::forward));
    if (!draw.one_in(3)) return;
    for (Axis& axis : std::span(problem.axes).first(rank)) {
        if (draw.one_in(2)) axis.in_count = 1 + draw.below(input_count(problem, axis));
        if (draw.one_in(3)) axis.out_begin = draw.below(output_count(problem, axis));
        if (draw.one_in(2)) axis.out_count = 1 + draw.below(output_count(problem, axis));
    }
}

void draw_layout(Problem& problem, Draw& draw) {
    std::vector<Index> in_counts, out_counts, spectrum_counts;
    for (const Axis& axis : problem.axes) {
        in_counts.push_back(input_count(problem, axis));
        out_counts.push_back(output_count(problem, axis));
        spectrum_counts.push_back(axis.kind == AxisKind::halved ? axis.length / 2 + 1 : axis.length);
    }
    problem.in_place =
        draw.one_in(3) && (problem.in.format == Format::planar) == (problem.out.format == Format::planar);
    std::vector<Index> in = draw.strides(in_counts, draw.one_in(2)), out = draw.strides(out_counts, draw.one_in(2));
    problem.in.offsets = {draw.below(3), draw.below(3)};
    problem.out.offsets = {draw.below(3), draw.below(3)};
    // Mostly the usual layouts in place, where each line comes back to its own memory.
    if (problem.in_place && !draw.one_in(4)) {
        const bool real_in = problem.in.format == Format::real, real_out = problem.out.format == Format::real;
        std::vector<Index> counts = spectrum_counts;
        if (real_in && real_out) counts[0] = problem.axes[0].length;
        in = out = draw.strides(counts, real_in == real_out && draw.one_in(2));
        problem.out.offsets = problem.in.offsets;
        if (real_in != real_out) {
            for (Index& stride : std::span(real_in ? in : out).subspan(1)) stride *= 2;
            (real_in ? problem.in : problem.out).offsets[0] *= 2;
        }
    }
    const std::vector<Index> filter = draw.strides(spectrum_counts, false);
    for (std::size_t a = 0; a < problem.axes.size(); ++a) {
        Axis& axis = problem.axes[a];
        axis.in_stride = in[a];
        axis.out_stride = out[a];
        if (problem.operation >= Operation::convolution && (axis.kind != AxisKind::batch || draw.one_in(2)))
            axis.filter_stride = filter[a];
    }
}

}  // namespace

Problem random_problem(std::mt19937& random) {
    Draw draw(random);
    Problem problem;
    problem.precision = draw.one_in(2) ? Precision::f32 : Precision::f64;
    problem.may_overwrite_input = draw.one_in(6);
    problem.scale = draw.one_in(3) ? 0.375 : 1;
    draw_axes(problem, draw);
    draw_layout(problem, draw);
    return problem;
}

std::string describe(const Problem& problem) {
    std::string text = fmt::format("operation {}, precision {}, formats {} and {}, offsets {} and {}{}{}\n",
                                   static_cast<int>(problem.operation), static_cast<int>(problem.precision),
                                   static_cast<int>(problem.in.format), static_cast<int>(problem.out.format),
                                   problem.in.offsets[0], problem.out.offsets[0], problem.in_place ? ", in place" : "",
                                   problem.may_overwrite_input ? ", input given up" : "");
    for (const Axis& axis : problem.axes) {
        text += fmt::format("  kind {}, length {}, strides {} and {}, {} in, {} out from {}\n",
                            static_cast<int>(axis.kind), axis.length, axis.in_stride, axis.out_stride,
                            input_count(problem, axis), output_count(problem, axis), axis.out_begin);
    }
    return text;
}

}  // namespace splitfft::test
