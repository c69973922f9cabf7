#include "plan/work.h"

#include <algorithm>

namespace splitfft {
namespace {

// The share of an index range that a map covers. Index forms count every index once, from 0.
double mapped_share(const IndexMap& map, double indices) {
    const auto size = [](const Segment& segment) { return std::max<Index>(segment.end - segment.begin, 0); };
    return std::min(1.0, static_cast<double>(size(map.first) + size(map.second)) / indices);
}

template <class Length>
double bytes_moved(const Work& work, const Port& port, Form index, Length length) {
    double values = 1, indices = 1;
    for (int d = 0; d < std::ssize(work.dims); ++d) {
        values *= static_cast<double>(length(d));
        indices += static_cast<double>((length(d) - 1) * work.dims[d].forms[index]);
    }
    const auto share = [&](int part) { return port.mapped ? mapped_share(port.maps[part], indices) : 1; };
    return values * scalar_bytes(port.precision) * (share(0) + (port.format == Format::real ? 0 : share(1)));
}

}  // namespace

Index length_after(const Op& op, Index length) {
    if (op.kind == Op::Kind::pointwise) return length;
    return op.kind == Op::Kind::split_real ? op.length + 1 : op.length;
}

Index stored_length(const Work& work, int dim) {
    Index length = work.dims[dim].length;
    for (const Op& op : work.ops)
        if (op.dim == dim) length = length_after(op, length);
    return length;
}

bool is_independent(const Work& work, int dim) {
    return std::ranges::none_of(work.ops,
                                [&](const Op& op) { return op.dim == dim && op.kind != Op::Kind::pointwise; });
}

double bytes_loaded(const Work& work) {
    return bytes_moved(work, work.in, in_index, [&](int d) { return work.dims[d].length; });
}

double bytes_stored(const Work& work) {
    return bytes_moved(work, work.out, out_index,
                       [&](int d) { return stored_length(work, d) - work.dims[d].first_kept; });
}

}  // namespace splitfft
