#include "report.h"

#include <fmt/core.h>

#include "common/suite.h"
#include "common/token.h"
#include "common/words.h"

using namespace client;

namespace rider {

void print_header(const Options& options) {
    const Transform& transform = options.transform;
    fmt::print("Running profile with {} samples\n", options.trials);
    if (options.token.empty()) {
        const Transform full = with_explicit_strides(transform);
        fmt::print("{}\n", transform.in_place ? "in-place" : "out-of-place");
        for (const auto& [name, member] : {std::pair{"length", &rocfft_ext_axis::length},
                                           {"istride", &rocfft_ext_axis::in_stride},
                                           {"ostride", &rocfft_ext_axis::out_stride}})
            fmt::print("{}: {}\n", name, join(reversed(full.list(member)), " "));
        fmt::print("idist: {}\nodist: {}\n", full.axes.back().in_stride, full.axes.back().out_stride);
        fmt::print("ioffset: {} {}\nooffset: {} {}\n", full.in.offsets[0], full.in.offsets[1], full.out.offsets[0],
                   full.out.offsets[1]);
    } else {
        fmt::print("Reading fft params from token:\n{}\n", options.token);
    }
    // No token can say what the extensions do.
    if (is_plain(transform) && transform.normalization == rocfft_ext_normalization_none)
        fmt::print("Token: {}\n", token_of(transform));
    else
        fmt::print("Case: {}\n", case_line(transform));
}

void print_values(const char* title, const HostArray& array) {
    fmt::print("{}:\n", title);
    for (const auto& value : array.read()) {
        const auto re = static_cast<double>(value.real()), im = static_cast<double>(value.imag());
        array.layout.real ? fmt::print("{}\n", re) : fmt::print("({},{})\n", re, im);
    }
}

// Scripts expect single spaces, and no exponents.
void print_times(const Transform& transform, const std::vector<double>& milliseconds) {
    fmt::print("\nExecution gpu time:");
    for (const double time : milliseconds) fmt::print(" {:.6f}", time);
    fmt::print(" ms\nExecution gflops:  ");
    for (const double time : milliseconds) fmt::print(" {:.3f}", time > 0 ? nominal_flops(transform) / time / 1e6 : 0);
    const rocfft_ext_device_info device = current_device_info();
    fmt::print("\nDevice: {} ({})\n", device.name, device.target);
}

void print_verdict(const Verdict& verdict) {
    fmt::print("Verification: {} {}(error {:.2f} epsilon against FFTW in long double)\n",
               verdict.is_right() ? "ok" : "WRONG", verdict.notes(), verdict.error);
}

}  // namespace rider
