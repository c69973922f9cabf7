// What one pass computes, with nothing said of how: load, a short list of operations, store.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "plan/problem.h"
#include "plan/table.h"

namespace splitfft {

enum class Buffer {
    input,
    output,
    work,   // the caller's work buffer
    chunk,  // a temporary that lives for one repeat of a sweep
};

// One side of a pass. Part p of a value (0 real, 1 imaginary) is the element
//     offsets[p] + offset form + map_stride * maps[p](index form)
// of the buffer; an interleaved value is found through maps[1] alone, which negates only its imaginary part.
struct Port {
    Buffer buffer = Buffer::input;
    Precision precision = Precision::f32;
    Format format = Format::interleaved;
    std::array<Index, 2> offsets{};
    Index advance = 0;  // added to the offsets at each repeat of the sweep
    bool mapped = false;
    std::array<IndexMap, 2> maps{};
    Index map_stride = 0;
    // If not 0, the maps' second segments do not hold where the cofactor is 0 or half of this: those lines of a cut
    // Hermitian axis are their own mirror images.
    Index mirror_period = 0;
    bool conjugate = false;  // straight after loading, or just before storing
    double scale = 1;        // just before storing
    bool is_edge = false;    // the problem's own input or result passes here once, so callbacks apply
};

struct Stage {
    StageKind kind = StageKind::conjugate;
    StageIndex index = StageIndex::coordinate;
    // weigh: the table's entries; larger indices only come with values that are zero or dropped.
    // twiddle and one_sided: the length of the whole axis.
    Index length = 0;
    Index period = 0;  // one_sided: as Port::mirror_period
    Table table;       // weigh and twiddle
};

// Acts on every line along one dimension. Every transform has the forward sign; the ports conjugate for an inverse.
struct Op {
    enum class Kind {
        fft,         // `length` points, with no prime factor above the target's largest_prime
        resize,      // cut to `length`, or extend with zeros
        split_real,  // the transform of 2 * length reals packed in pairs -> their length + 1 Hermitian values
        merge_real,  // length + 1 Hermitian values -> the `length` values whose transform is the reals in pairs
        pointwise,
    };
    Kind kind = Kind::fft;
    int dim = 0;
    Index length = 1;
    Stage stage = {};
};

struct Dim {
    Index length = 1;      // as loaded; operations change it
    Index first_kept = 0;  // smaller coordinates are not stored
    std::array<Index, form_count> forms{};
};

// Dimensions that no operation but a pointwise one names are independent. Where the ports share memory, each line (or
// plane) overwrites only what it has itself loaded.
struct Work {
    Precision arithmetic = Precision::f32;
    std::vector<Dim> dims;
    Port in, out;
    std::vector<Op> ops;
    std::optional<Table> filter_table;  // what a filter stage reads instead of the caller's filter
    Index filter_start = 0, filter_advance = 0;
};

// The size of the unit in which a port's offsets count.
constexpr int element_bytes(const Port& port) {
    return scalar_bytes(port.precision) * (port.format == Format::interleaved ? 2 : 1);
}

Index length_after(const Op& op, Index length);
Index stored_length(const Work& work, int dim);
bool is_independent(const Work& work, int dim);
double bytes_loaded(const Work& work);
double bytes_stored(const Work& work);

}  // namespace splitfft
