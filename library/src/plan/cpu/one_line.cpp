#include "plan/cpu/one_line.h"

#include <algorithm>

#include "device/arguments.h"

namespace splitfft::cpu {

std::optional<OneLine> as_one_line(const Work& work) {
    std::vector<int> transformed;
    for (int d = 0; d < std::ssize(work.dims); ++d)
        if (!is_independent(work, d)) transformed.push_back(d);
    if (std::ssize(work.dims) > max_dims ||
        std::ranges::any_of(transformed, [&](int d) { return work.dims[d].length > longest_line; }) ||
        std::ranges::any_of(work.ops, [](const Op& op) { return op.length > longest_line; }))
        return std::nullopt;
    if (transformed.size() < 2) return OneLine{work, {}};

    if (work.in.mapped || work.out.mapped || work.ops.size() != transformed.size() ||
        std::ranges::any_of(work.ops, [](const Op& op) { return op.kind != Op::Kind::fft; }))
        return std::nullopt;
    std::ranges::sort(transformed, {}, [&](int d) { return work.dims[d].forms[in_offset]; });
    // Past this, a pass for each axis is faster, since its tiles stay in the first cache.
    constexpr Index longest_joined = 2048;
    OneLine joined{work, {}};
    const Dim& fastest = work.dims[transformed.front()];
    Index length = 1;
    for (const int d : transformed) {
        const Dim& dim = work.dims[d];
        const auto continues = [&](Form form) {
            return dim.forms[form] % length == 0 && dim.forms[form] / length == fastest.forms[form];
        };
        if (!continues(in_offset) || !continues(out_offset) || dim.first_kept != 0) return std::nullopt;
        length *= dim.length;
        if (length > longest_joined) return std::nullopt;
        joined.axes.push_back(int(dim.length));
        joined.work.dims[d].length = 1;
    }
    joined.work.dims[transformed.front()].length = length;
    joined.work.ops = {{Op::Kind::fft, transformed.front(), length}};
    return joined;
}

}  // namespace splitfft::cpu
