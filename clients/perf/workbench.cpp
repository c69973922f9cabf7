#include "workbench.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/planning.h"

namespace splitfft::perf {

using namespace client;

namespace {

constexpr std::size_t sample_points = 1 << 15;

std::size_t sample_entries_of(const Transform& transform) {
    const Layout layout = layout_of(transform, End::output);
    if (transform.axes.back().filter_count > 1) return transform.batch();  // each has its own filter
    return std::clamp<std::size_t>(sample_points * transform.batch() / layout.count(), 1, transform.batch());
}

// Allocating would often succeed, and the system then kill the process.
Transform if_it_fits(Transform transform) {
    const auto bytes_at = [&](End end) {
        const Layout side = layout_of(transform, end);
        return double(side.buffer_bytes() * side.planes());
    };
    // The input has an original. On the CPU, the host's copy of each side takes the same memory.
    const double in = bytes_at(End::input), out = bytes_at(End::output),
                 free = double(current_device_info().free_bytes);
    const double needed = 2 * in + out + (current_backend() == rocfft_ext_backend_cpu ? in + out : 0);
    if (needed <= free) return transform;
    throw std::runtime_error(
        fmt::format("the data needs {:.1f} GiB, but {:.1f} are free", needed * 0x1p-30, free * 0x1p-30));
}

Transform with_batch(Transform transform, std::size_t batch) {
    transform.axes.back().length = batch;
    return transform;
}

}  // namespace

Transform with_batch_for(Transform transform, std::size_t least_bytes) {
    const std::size_t bytes = layout_of(transform, End::input).data_bytes(), factor = (least_bytes + bytes - 1) / bytes;
    if (factor <= 1 || transform.axes.back().filter_count > 1) return transform;
    if (transform.batch() > 1) {
        // Axes that lie outside the batch make room for it.
        transform = with_explicit_strides(transform);
        for (const End end : {End::input, End::output}) {
            const std::size_t batch_span = transform.axes.back().*stride_member(end) * transform.batch();
            for (rocfft_ext_axis& axis : transform.axes)
                if (axis.*stride_member(end) >= batch_span) axis.*stride_member(end) *= factor;
        }
    } else {
        transform.axes.back().in_stride = transform.axes.back().out_stride = 0;  // they meant nothing
    }
    return without_default_strides(with_batch(transform, transform.batch() * factor));
}

Workbench::Workbench(const Transform& transform)
    : transform_(if_it_fits(transform)),
      sample_entries_(sample_entries_of(transform)),
      output_(layout_of(transform, End::output), copied_bytes(transform)) {
    const std::size_t batch = transform.batch(), last = batch - sample_entries_;
    const Transform sample = with_batch(transform, sample_entries_);
    const Filter filter = transform.has_filter() ? random_filter(transform) : Filter{};
    if (transform.has_filter()) arrays_.filter = keep(filter.spectrum.size(), filter.spectrum.data());

    HostArray input(layout_of(transform, End::input),
                    std::max(copied_bytes(transform), transform.in_place ? output_.layout.buffer_bytes() : 0));
    input.fill_random(1);
    const std::set<std::size_t> firsts{0, last / 2, last};
    // Other libraries define the real inverse only of a true spectrum. Samples may overlap, so all are written first.
    for (const std::size_t first : firsts) {
        input.layout = entries(End::input, first);
        if (transform_type(transform) == rocfft_transform_type_real_inverse && is_plain(transform))
            input.write(hermitian_input(sample, first));
    }
    for (const std::size_t first : firsts) {
        input.layout = entries(End::input, first);
        samples_.push_back({first, reference(sample, input.read(), filter.taps)});
    }

    input_bytes_ = input.planes[0].size();
    for (std::size_t plane = 0; plane < input.planes.size(); ++plane) {
        original_.at(plane) = keep(input_bytes_, input.planes[plane].data());
        arrays_.input.at(plane) = keep(input_bytes_);
    }
    for (std::size_t plane = 0; plane < output_.planes.size(); ++plane)
        arrays_.output.at(plane) = transform.in_place ? arrays_.input.at(plane) : keep(output_.planes[plane].size());
}

Layout Workbench::entries(End end, std::size_t first) const {
    Layout layout = layout_of(transform_, end);
    layout.extents.back() = sample_entries_;
    for (std::size_t& offset : layout.placing.offsets) offset += first * layout.strides.back();
    return layout;
}

void* Workbench::keep(std::size_t bytes, const void* contents) {
    void* memory = memory_.emplace_back(bytes).data();
    if (contents != nullptr) rocfft::check(rocfft_ext_memcpy(memory, contents, bytes));
    return memory;
}

void Workbench::refill() const {
    for (std::size_t plane = 0; plane < 2 && original_.at(plane) != nullptr; ++plane)
        rocfft::check(rocfft_ext_memcpy_async(arrays_.input.at(plane), original_.at(plane), input_bytes_, nullptr));
}

double Workbench::error_of(const Run& run) {
    // Calls visit(host, device, bytes) for the span of each plane that holds output_.layout.
    const auto each_span = [&](const auto& visit) {
        const Layout& layout = output_.layout;
        for (std::size_t plane = 0; plane < layout.planes(); ++plane) {
            const std::size_t start = layout.placing.offsets.at(plane) * layout.element_bytes();
            visit(&output_.planes[plane][start], static_cast<std::byte*>(arrays_.output.at(plane)) + start,
                  layout.buffer_bytes() - start);
        }
    };
    // Or the previous library's right answer would still be there.
    for (const Sample& sample : samples_) {
        output_.layout = entries(End::output, sample.first);
        output_.erase();
        each_span(
            [](void* host, void* device, std::size_t bytes) { rocfft::check(rocfft_ext_memcpy(device, host, bytes)); });
    }
    refill();
    run();
    double worst = 0;
    for (const Sample& sample : samples_) {
        output_.layout = entries(End::output, sample.first);
        each_span(
            [](void* host, void* device, std::size_t bytes) { rocfft::check(rocfft_ext_memcpy(host, device, bytes)); });
        worst = std::max(worst, error_in_epsilons(output_.read(), sample.expected, transform_.precision));
    }
    return worst;
}

}  // namespace splitfft::perf
