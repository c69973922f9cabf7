// A convolution as separate steps of our own library: pad, transform, multiply, transform back, crop.
#include <algorithm>
#include <complex>

#include "common/planning.h"
#include "peers/peer.h"

namespace splitfft::perf {
namespace {

using namespace client;

template <class T>
Run multiply_on_host(void* spectra, const void* filter, std::size_t points, std::size_t batch) {
    return [=, data = static_cast<std::complex<T>*>(spectra), factors = static_cast<const std::complex<T>*>(filter)] {
#pragma omp parallel for
        for (std::size_t entry = 0; entry < batch; ++entry) {
            for (std::size_t i = 0; i < points; ++i) {
                // Spelled out, as operator* checks for infinities and is not vectorised.
                const std::complex<T> a = data[entry * points + i], b = factors[i];
                data[entry * points + i] = {a.real() * b.real() - a.imag() * b.imag(),
                                            a.real() * b.imag() + a.imag() * b.real()};
            }
        }
    };
}

// On a GPU, a convolution of length 1 is a kernel that only multiplies.
Run multiply(const Planner& ours, const Layout& spectra, void* data, const void* filter) {
    const std::size_t batch = spectra.extents.back(), points = spectra.count() / batch;
    if (current_backend() == rocfft_ext_backend_cpu) {
        const bool is_double = spectra.precision == rocfft_precision_double;
        return (is_double ? multiply_on_host<double> : multiply_on_host<float>)(data, filter, points, batch);
    }
    return ours({.operation = rocfft_ext_operation_convolution,
                 .precision = spectra.precision,
                 .in_place = true,
                 .axes = {{rocfft_ext_axis_complex, 1},
                          {.kind = rocfft_ext_axis_batch, .length = points, .filter_count = points},
                          {rocfft_ext_axis_batch, batch}}},
                {{data}, {data}, filter});
}

// Between a packed array and a box of the same extents within a larger one. Reals travel in pairs.
Transform box_copy(const Layout& packed, const Layout& whole, End whole_end, const Sizes& corner) {
    const auto in_complex_elements = [&](std::size_t count) {
        if (whole.real && count % 2 != 0) throw Unsupported("it pads and crops real rows only by pairs");
        return whole.real ? count / 2 : count;
    };
    Transform copy{.precision = whole.precision};
    std::size_t offset = 0;
    for (std::size_t axis = 0; axis < whole.extents.size(); ++axis) {
        copy.axes.push_back(
            {rocfft_ext_axis_batch, axis > 0 ? packed.extents[axis] : in_complex_elements(packed.extents[0])});
        copy.axes.back().*stride_member(whole_end) = axis > 0 ? in_complex_elements(whole.strides[axis]) : 1;
        if (axis < corner.size()) offset += corner[axis] * whole.strides[axis];
    }
    copy.placing(whole_end).offsets.fill(in_complex_elements(offset));
    return copy;
}

Run plan(const Planner& ours, const Transform& convolution, const Arrays& arrays) {
    if (!convolution.has_filter()) return {};
    if (convolution.operation != rocfft_ext_operation_convolution || convolution.precision == rocfft_precision_half ||
        !is_packed(convolution) || convolution.in.planar || convolution.out.planar || convolution.in_place ||
        convolution.axes.back().filter_count > 1 ||
        std::ranges::count(convolution.axes, rocfft_ext_axis_batch, &rocfft_ext_axis::kind) > 1)
        throw Unsupported("it is written for packed convolutions out of place, with one filter");

    const Transform forward = bare(convolution, rocfft_ext_operation_forward);
    Transform inverse = bare(convolution, rocfft_ext_operation_inverse);
    inverse.normalization = rocfft_ext_normalization_backward;
    inverse.scale = convolution.scale;
    inverse.overwrite_input = true;

    const Layout in = layout_of(convolution, End::input), out = layout_of(convolution, End::output);
    const Layout whole = layout_of(forward, End::input), spectra = layout_of(forward, End::output);
    std::vector<std::shared_ptr<void>> memory;
    const auto allocate = [&](const Layout& layout) {
        return memory.emplace_back(device_memory(layout.data_bytes())).get();
    };
    void *source = first_element(convolution, arrays, End::input), *middle = allocate(spectra);
    void* const result = first_element(convolution, arrays, End::output);
    std::vector<Run> steps;
    if (in.extents != whole.extents) {
        void* padded = allocate(whole);  // its zeros are written once, outside the time
        rocfft::check(rocfft_ext_memcpy(padded, std::vector<char>(whole.data_bytes()).data(), whole.data_bytes()));
        steps.push_back(ours(box_copy(in, whole, End::output, {}), {{source}, {padded}}));
        source = padded;
    }
    void* const uncropped = out.extents != whole.extents ? allocate(whole) : result;
    steps.push_back(ours(forward, {{source}, {middle}}));
    steps.push_back(multiply(ours, spectra, middle, arrays.filter));
    steps.push_back(ours(inverse, {{middle}, {uncropped}}));
    if (uncropped != result) {
        const Sizes corner = convolution.list(&rocfft_ext_axis::out_begin);
        steps.push_back(ours(box_copy(out, whole, End::input, corner), {{uncropped}, {result}}));
    }
    return [steps, memory] {
        for (const Run& step : steps) step();
    };
}

}  // namespace

Planner separate_steps_planner() { return std::bind_front(plan, rocfft_planner("")); }

}  // namespace splitfft::perf
