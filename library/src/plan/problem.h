// What the user asks for, free of any interface's conventions.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "device/vocabulary.h"

namespace splitfft {

inline constexpr int max_axes = 9;                   // transform and batch axes together
inline constexpr Index max_points = Index{1} << 40;  // the product of all lengths
inline constexpr Index max_span = Index{1} << 56;    // from a buffer's start to its last element, in elements

// The r2r kinds have FFTW's definitions (REDFT00, REDFT10, REDFT01, REDFT11, and RODFT likewise).
enum class AxisKind { batch, complex, halved, dct1, dct2, dct3, dct4, dst1, dst2, dst3, dst4 };

constexpr bool is_real_to_real(AxisKind kind) { return kind >= AxisKind::dct1; }

// Lets one function serve both sides of a problem, a task or a pass.
enum End { source, destination };

struct Axis {
    Index length = 1;                     // of a halved axis, its real length
    Index in_stride = 0, out_stride = 0;  // in elements of each side; not negative
    AxisKind kind = AxisKind::batch;
    // Padding: the input holds only so many leading elements, and the rest count as zero.
    std::optional<Index> in_count = {};
    // Cropping: only these results are stored, the first of them at element 0.
    Index out_begin = 0;
    std::optional<Index> out_count = {};
    Index filter_stride = 0;  // in complex elements; 0 on a batch axis shares the filter

    bool operator==(const Axis&) const = default;
};

struct Side {
    Format format = Format::interleaved;  // interleaved, planar or real
    std::array<Index, 2> offsets{};       // in elements, one for each plane

    bool operator==(const Side&) const = default;
};

// A convolution is inverse(forward(input) * filter), not normalised, and a correlation conjugates the filter. The
// filter is an interleaved spectrum, as the forward transform of the same axes gives it; in f32 for f16 data.
enum class Operation { forward, inverse, convolution, correlation };

// One of:
// - complex axes, and no real side;
// - one halved axis and any complex ones, with a real input (forward), a real output (inverse) or both (convolution);
// - DCT and DST axes, forward, with two real sides;
// - batch axes alone, between two complex or two real sides: a strided copy.
struct Problem {
    std::vector<Axis> axes;  // in any order
    Operation operation = Operation::forward;
    Precision precision = Precision::f32;
    Side in, out;
    bool in_place = false;  // the sides share their buffers; any two layouts are safe
    bool may_overwrite_input = false;
    double scale = 1;

    bool has_filter() const { return operation >= Operation::convolution; }
    bool operator==(const Problem&) const = default;
};

constexpr int scalar_bytes(Precision precision) {
    return precision == Precision::f64 ? 8 : precision == Precision::f32 ? 4 : 2;
}

// Half precision is only a way to store: sums and intermediate results are single.
constexpr Precision arithmetic_of(Precision precision) {
    return precision == Precision::f16 ? Precision::f32 : precision;
}

// How many elements each side holds along an axis of the problem.
Index input_count(const Problem& problem, const Axis& axis);
Index output_count(const Problem& problem, const Axis& axis);

}  // namespace splitfft
