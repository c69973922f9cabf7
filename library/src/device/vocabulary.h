// The terms in which the planner describes a pass to whatever runs it: a GPU kernel or the CPU.
#pragma once

namespace splitfft {

using Index = long long;

enum class Precision { f32, f64, f16 };

// How one complex value lies in memory.
enum class Format {
    interleaved,  // one complex element
    planar,       // one scalar in each of two buffers
    real,         // one real element; the imaginary part is zero on loading and dropped on storing
    two_reals,    // two real elements of one buffer
};

// A form is a sum of a value's coordinates, each times a coefficient of its dimension.
enum Form {
    in_offset,    // where the value lies, in elements
    in_index,     // its number along an axis that maps and stages refer to, and that may be cut into several dimensions
    in_cofactor,  // the other half of a cut axis: the second factor of a twiddle's exponent
    out_offset,
    out_index,
    out_cofactor,
    filter_offset,
    form_count
};

// Sends the indices in [begin, end) to the elements origin + step * index.
struct Segment {
    Index begin = 0, end = 0, origin = 0, step = 0;
    bool negated = false;
};

// Padding, cropping, Hermitian symmetry and the orders of the DCTs are all two segments. What falls in neither loads
// as zero and is not stored.
struct IndexMap {
    Segment first, second;
};

enum class StageKind {
    conjugate,
    weigh,      // times table[index]
    filter,     // times filter[filter_offset]
    twiddle,    // times exp(-2 pi i index cofactor / length)
    one_sided,  // lets half of a Hermitian spectrum stand for all of it: see one_sided() in stages.h
};

// Which index and cofactor a pointwise stage reads.
enum class StageIndex {
    coordinate,  // the value's coordinate on the stage's own dimension, and cofactor 0
    input,       // in_index and in_cofactor
    output,      // out_index and out_cofactor
};

}  // namespace splitfft
