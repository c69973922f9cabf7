#include "common/host_array.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <random>

namespace client {
namespace {

constexpr std::byte blank{0xff};

// Calls visit(scalar, element number, part) for each real and imaginary part, with the scalar in its own type.
template <typename Array, typename Visit>
void for_each_scalar(Array& array, Visit visit) {
    const Layout& layout = array.layout;
    const auto walk = [&]<typename Plain>(Plain /*type*/) {
        using Scalar = std::conditional_t<std::is_const_v<Array>, const Plain, Plain>;
        const std::size_t step = layout.element_bytes() / sizeof(Scalar), last = layout.planes() - 1;
        auto* reals = reinterpret_cast<Scalar*>(array.planes[0].data()) + step * layout.placing.offsets[0];
        auto* imaginaries =
            reinterpret_cast<Scalar*>(array.planes[last].data()) + step * layout.placing.offsets[last] + step - 1;
        std::size_t element = 0;
        layout.for_each([&](std::size_t offset) {
            visit(reals[step * offset], element, 0);
            if (!layout.real) visit(imaginaries[step * offset], element, 1);
            ++element;
        });
    };
    if (layout.precision == rocfft_precision_double)
        walk(double{});
    else if (layout.precision == rocfft_precision_single)
        walk(float{});
    else
        walk(_Float16{});
}

template <typename Source>
void fill(HostArray& array, Source source) {
    for_each_scalar(array, [&]<typename Scalar>(Scalar& scalar, std::size_t element, int part) {
        scalar = static_cast<Scalar>(static_cast<double>(source(element, part)));
    });
}

}  // namespace

HostArray::HostArray(const Layout& shape, std::size_t least_bytes) : layout(shape), planes(shape.planes()) {
    for (Bytes& plane : planes) plane.assign(std::max(layout.buffer_bytes(), least_bytes), blank);
}

void HostArray::write(const Values& values) {
    fill(*this,
         [&](std::size_t element, int part) { return part == 0 ? values.at(element).real() : values[element].imag(); });
}

Values HostArray::read() const {
    Values values(layout.count());
    for_each_scalar(*this, [&](auto scalar, std::size_t element, int part) {
        part == 0 ? values[element].real(static_cast<double>(scalar))
                  : values[element].imag(static_cast<double>(scalar));
    });
    return values;
}

void HostArray::fill_random(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    fill(*this,
         [&](std::size_t /*element*/, int /*part*/) { return static_cast<double>(random() >> 11) * 0x1p-53 - 0.5; });
}

void HostArray::fill_ramp() {
    const double step = 1 / static_cast<double>(layout.count());
    fill(*this, [&](std::size_t element, int /*part*/) { return static_cast<double>(element) * step - 0.5; });
}

void HostArray::erase() {
    for_each_scalar(*this, [](auto& scalar, std::size_t /*element*/, int /*part*/) {
        std::memset(&scalar, static_cast<int>(blank), sizeof scalar);
    });
}

bool HostArray::is_blank() const {
    return std::ranges::all_of(
        planes, [](const Bytes& plane) { return std::ranges::count(plane, blank) == std::ssize(plane); });
}

double error_in_epsilons(const Values& actual, const Values& expected, rocfft_precision precision) {
    long double difference = 0, size = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        difference += std::norm(actual.at(index) - expected[index]);
        size += std::norm(expected[index]);
    }
    if (std::isnan(difference)) return std::numeric_limits<double>::infinity();
    if (difference == 0) return 0;
    constexpr std::array epsilons{0x1p-23, 0x1p-52, 0x1p-10};
    return static_cast<double>(std::sqrt(difference / size)) / epsilons.at(precision);
}

}  // namespace client
