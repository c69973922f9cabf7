#include "shape.h"

#include <algorithm>
#include <array>

namespace splitfft::hipfft {
namespace {

template <typename Integer>
Layout layout_of(Embedding<Integer> given, int rank) {
    require(given.stride > 0 && given.distance >= 0, HIPFFT_INVALID_VALUE);
    Layout layout{{static_cast<std::size_t>(given.stride)}, static_cast<std::size_t>(given.distance)};
    for (int axis = rank - 1; axis > 0; --axis) {
        require(given.extents[axis] > 0, HIPFFT_INVALID_VALUE);
        std::size_t stride = 0;
        require(!__builtin_mul_overflow(layout.strides.back(), given.extents[axis], &stride), HIPFFT_INVALID_SIZE);
        layout.strides.push_back(stride);
    }
    return layout;
}

}  // namespace

Elements elements_of(hipfftType type) {
    constexpr std::array types{HIPFFT_C2C, HIPFFT_R2C, HIPFFT_C2R, HIPFFT_Z2Z, HIPFFT_D2Z, HIPFFT_Z2D};
    const auto index = std::ranges::find(types, type) - types.begin();
    require(index < std::ssize(types), HIPFFT_INVALID_TYPE);
    return {index < 3 ? rocfft_precision_single : rocfft_precision_double, index % 3 == 1, index % 3 == 2};
}

Elements elements_of(hipDataType input, hipDataType output, hipDataType execution) {
    struct Family {
        rocfft_precision precision;
        hipDataType real, complex;
    };
    for (const auto& [precision, real, complex] :
         {Family{rocfft_precision_half, HIP_R_16F, HIP_C_16F}, Family{rocfft_precision_single, HIP_R_32F, HIP_C_32F},
          Family{rocfft_precision_double, HIP_R_64F, HIP_C_64F}}) {
        if (input != real && input != complex) continue;
        require(execution == complex && (output == complex || (output == real && input == complex)),
                HIPFFT_INVALID_VALUE);
        return {precision, input == real, output == real};
    }
    throw Refusal{HIPFFT_NOT_IMPLEMENTED};
}

Shape packed_shape(Elements elements, const std::vector<long long>& sizes, long long batch) {
    require(batch > 0 && std::ranges::min(sizes) > 0, HIPFFT_INVALID_SIZE);
    return {elements, {sizes.rbegin(), sizes.rend()}, static_cast<std::size_t>(batch)};
}

template <typename Integer>
Shape many_shape(Elements elements, int rank, const Integer* sizes, Embedding<Integer> in, Embedding<Integer> out,
                 Integer batch) {
    require(rank >= 1 && rank <= 3, HIPFFT_INVALID_SIZE);
    require(sizes != nullptr && *std::min_element(sizes, sizes + rank) >= 0, HIPFFT_INVALID_VALUE);
    require((in.extents == nullptr) == (out.extents == nullptr), HIPFFT_INVALID_VALUE);
    Shape shape = packed_shape(elements, {sizes, sizes + rank}, batch);
    if (in.extents != nullptr) {
        shape.in = layout_of(in, rank);
        shape.out = layout_of(out, rank);
    }
    return shape;
}

template Shape many_shape(Elements, int, const int*, Embedding<int>, Embedding<int>, int);
template Shape many_shape(Elements, int, const long long*, Embedding<long long>, Embedding<long long>, long long);

bool is_meant_for_in_place(const Shape& shape) {
    if (shape.in.strides.empty()) return true;
    // In reals, where one side is real.
    const std::size_t in_width = shape.elements.real_output ? 2 : 1, out_width = shape.elements.real_input ? 2 : 1;
    const auto coincide = [&](std::size_t count, std::size_t in, std::size_t out) {
        return count == 1 || in * in_width == out * out_width;
    };
    for (std::size_t axis = 0; axis < shape.lengths.size(); ++axis) {
        const std::size_t in = shape.in.strides[axis], out = shape.out.strides[axis];
        const bool is_halved = axis == 0 && !shape.elements.is_complex();
        if (is_halved ? in != 1 || out != 1 : !coincide(shape.lengths[axis], in, out)) return false;
    }
    return coincide(shape.batch, shape.in.distance, shape.out.distance);
}

}  // namespace splitfft::hipfft
