// A transform as the clients see it, whether rocfft_plan_create or rocfft_ext_plan_create makes its plan.
#pragma once

#include <rocfft/rocfft-ext.h>

#include <array>
#include <cstddef>
#include <vector>

namespace client {

using Sizes = std::vector<std::size_t>;

enum class End { input, output };

// Its lists are fastest first, with the batch last.
struct Brick {
    Sizes lower, upper, strides;
    int rank = 0, device = 0;
};

struct Placing {
    bool planar = false;
    std::array<std::size_t, 2> offsets{};  // one for each plane
    std::vector<Brick> bricks;             // of all ranks, if the side is a field; see spread_job.h
};

struct Transform {
    rocfft_ext_operation operation = rocfft_ext_operation_forward;
    rocfft_precision precision = rocfft_precision_single;
    bool in_place = false;
    // The dimensions, fastest first, then always the batch, whose strides are the distances. A stride of 0 is packed.
    std::vector<rocfft_ext_axis> axes;
    Placing in, out;
    double scale = 1;
    rocfft_ext_normalization normalization = rocfft_ext_normalization_none;
    bool overwrite_input = false;
    bool instant = false;
    bool callbacks = false;        // those of callbacks.h
    std::size_t devices = 1;       // of each rank, for the rider to make fields for
    bool auto_allocation = false;  // the rider gives no work buffer

    std::size_t rank() const { return axes.size() - 1; }
    std::size_t batch() const { return axes.back().length; }
    bool has_filter() const { return operation >= rocfft_ext_operation_convolution; }
    bool has_fields() const { return !in.bricks.empty() || !out.bricks.empty(); }
    // Of one transform: the product of the lengths that are transformed.
    double points() const;
    bool has(rocfft_ext_axis_kind kind) const;
    bool is_trigonometric() const;
    // A member of each dimension, without the batch.
    Sizes list(std::size_t rocfft_ext_axis::* member) const;
    Sizes lengths() const { return list(&rocfft_ext_axis::length); }
    const Placing& placing(End end) const { return end == End::input ? in : out; }
    Placing& placing(End end) { return end == End::input ? in : out; }
};

constexpr std::size_t rocfft_ext_axis::* stride_member(End end) {
    return end == End::input ? &rocfft_ext_axis::in_stride : &rocfft_ext_axis::out_stride;
}

// Packed, single precision and out of place.
Transform make_transform(rocfft_transform_type type, const Sizes& lengths, std::size_t batch = 1);

// Whether rocfft_plan_create can plan it.
bool is_plain(const Transform& transform);
rocfft_transform_type transform_type(const Transform& transform);
rocfft_array_type array_type(const Transform& transform, End end);

// Where one side's elements lie, with every default filled in.
struct Layout {
    rocfft_precision precision = rocfft_precision_single;
    bool real = false;
    Placing placing;
    Sizes extents, strides;  // the batch is last

    std::size_t planes() const { return placing.planar ? 2 : 1; }
    std::size_t scalar_bytes() const;
    std::size_t element_bytes() const { return scalar_bytes() * (real || placing.planar ? 1 : 2); }
    std::size_t count() const;
    std::size_t data_bytes() const { return count() * element_bytes() * planes(); }
    // Of each plane, from its start to past the last element.
    std::size_t buffer_bytes() const;

    // Calls visit(offset) for each element in packed order. The planes' own offsets are not included.
    template <typename Visit>
    void for_each(Visit visit) const {
        Sizes index(extents.size());
        for (std::size_t left = count(), offset = 0; left > 0; --left) {
            visit(offset);
            for (std::size_t axis = 0; axis < index.size(); ++axis) {
                offset += strides[axis];
                if (++index[axis] < extents[axis]) break;
                offset -= strides[axis] * extents[axis];
                index[axis] = 0;
            }
        }
    }
};

Layout layout_of(const Transform& transform, End end);

// The same transform with every stride written out, or with 0 for each that is the default.
Transform with_explicit_strides(Transform transform);
Transform without_default_strides(Transform transform);
bool is_packed(const Transform& transform, End end);
inline bool is_packed(const Transform& transform) {
    return is_packed(transform, End::input) && is_packed(transform, End::output);
}

// The transform alone: packed, out of place, and neither padded, cropped nor scaled.
Transform bare(const Transform& transform, rocfft_ext_operation operation);

// What turns a convolution's plain filter into its spectrum.
Transform filter_transform(const Transform& convolution);

// The customary count: 5 N log2 N for a complex transform, half of that for a real one, and twice for a convolution.
double nominal_flops(const Transform& transform);

}  // namespace client
