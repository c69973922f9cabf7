// hipFFT's ways to describe a transform, checked and put in librocfft's terms. What is wrong throws Refusal.
#pragma once

#include <vector>

#include "guard.h"

namespace splitfft::hipfft {

struct Elements {
    rocfft_precision precision = rocfft_precision_single;
    bool real_input = false, real_output = false;

    bool is_complex() const { return !real_input && !real_output; }
    bool operator==(const Elements&) const = default;
};

Elements elements_of(hipfftType type);
Elements elements_of(hipDataType input, hipDataType output, hipDataType execution);

// No strides means packed, which for real data depends on the placement.
struct Layout {
    std::vector<std::size_t> strides;
    std::size_t distance = 0;
};

struct Shape {
    Elements elements;
    std::vector<std::size_t> lengths;  // fastest first
    std::size_t batch = 1;
    Layout in, out;
};

// The arguments of one side of the Many forms.
template <typename Integer>
struct Embedding {
    const Integer* extents;
    Integer stride, distance;
};

Shape packed_shape(Elements elements, const std::vector<long long>& sizes, long long batch = 1);

template <typename Integer>
Shape many_shape(Elements elements, int rank, const Integer* sizes, Embedding<Integer> in, Embedding<Integer> out,
                 Integer batch);

// Whether the sides lie on top of each other element by element, as programs that work in place arrange.
bool is_meant_for_in_place(const Shape& shape);

}  // namespace splitfft::hipfft
