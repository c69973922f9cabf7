#include "definition.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

namespace splitfft::test {
namespace {

using Matrix = std::function<Value(Index k, Index j)>;

// exp(2 pi i numerator / denominator)
Value turn(Index numerator, Index denominator) {
    const long double angle =
        2 * std::numbers::pi_v<long double> * static_cast<long double>(numerator % denominator) / denominator;
    return std::polar(1.0, static_cast<double>(angle));
}

Array multiply(const Array& from, std::size_t axis, Index results, const Matrix& matrix) {
    Coordinates extents = from.extents;
    const Index terms = std::exchange(extents[axis], results);
    const Index inner =
        std::reduce(extents.begin(), extents.begin() + static_cast<Index>(axis), Index{1}, std::multiplies{});
    Array to(extents);
    const Index outer = std::ssize(to.values) / inner / results;
    for (Index k = 0; k < results; ++k) {
        for (Index j = 0; j < terms; ++j) {
            const Value weight = matrix(k, j);
            for (Index o = 0; o < outer; ++o)
                for (Index i = 0; i < inner; ++i)
                    to.values[(o * results + k) * inner + i] += weight * from.values[(o * terms + j) * inner + i];
        }
    }
    return to;
}

double real_to_real(AxisKind kind, Index n, Index k, Index j) {
    switch (kind) {
        case AxisKind::dct1:
            return (j == 0 || j == n - 1 ? 1 : 2) * turn(j * k, 2 * (n - 1)).real();
        case AxisKind::dct2:
            return 2 * turn((2 * j + 1) * k, 4 * n).real();
        case AxisKind::dct3:
            return (j == 0 ? 1 : 2) * turn(j * (2 * k + 1), 4 * n).real();
        case AxisKind::dct4:
            return 2 * turn((2 * j + 1) * (2 * k + 1), 8 * n).real();
        case AxisKind::dst1:
            return 2 * turn((j + 1) * (k + 1), 2 * (n + 1)).imag();
        case AxisKind::dst2:
            return 2 * turn((2 * j + 1) * (k + 1), 4 * n).imag();
        case AxisKind::dst3:
            return (j == n - 1 ? 1 : 2) * turn((j + 1) * (2 * k + 1), 4 * n).imag();
        default:
            return 2 * turn((2 * j + 1) * (2 * k + 1), 8 * n).imag();
    }
}

// The way back leaves out taking the real part, which commutes with the other axes only at the very end.
Array transform(const Problem& problem, Array data, bool forward) {
    for (std::size_t a = 0; a < problem.axes.size(); ++a) {
        const AxisKind kind = problem.axes[a].kind;
        const Index n = problem.axes[a].length;
        if (kind == AxisKind::batch) continue;
        data = multiply(data, a, kind == AxisKind::halved && forward ? n / 2 + 1 : n, [&](Index k, Index j) -> Value {
            if (kind >= AxisKind::dct1) return real_to_real(kind, n, k, j);
            if (forward) return std::conj(turn(j * k, n));
            return turn(j * k, n) * (kind == AxisKind::halved && j != 0 && 2 * j != n ? 2.0 : 1.0);
        });
    }
    return data;
}

}  // namespace

Array::Array(Coordinates sizes)
    : extents(std::move(sizes)), values(std::reduce(extents.begin(), extents.end(), Index{1}, std::multiplies{})) {}

void Array::each(const std::function<void(const Coordinates&, Value&)>& visit) {
    Coordinates at(extents.size());
    for (Value& value : values) {
        visit(at, value);
        for (std::size_t a = 0; a < at.size() && ++at[a] == extents[a]; ++a) at[a] = 0;
    }
}

Array evaluate(const Problem& problem, Array input, const std::function<Value(const Coordinates&)>& filter) {
    Array data = transform(problem, std::move(input), problem.operation != Operation::inverse);
    if (problem.operation == Operation::convolution || problem.operation == Operation::correlation) {
        data.each([&](const Coordinates& at, Value& value) {
            value *= problem.operation == Operation::convolution ? filter(at) : std::conj(filter(at));
        });
        data = transform(problem, std::move(data), false);
    }
    for (std::size_t a = 0; a < problem.axes.size(); ++a) {
        const Axis& axis = problem.axes[a];
        if (output_count(problem, axis) != data.extents[a])
            data = multiply(data, a, output_count(problem, axis),
                            [&](Index k, Index j) { return j == k + axis.out_begin ? 1 : 0; });
    }
    for (Value& value : data.values)
        value = (problem.out.format == Format::real ? value.real() : value) * problem.scale;
    return data;
}

}  // namespace splitfft::test
