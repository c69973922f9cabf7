// Constant tables. A plan names them; a device computes each once and shares it among its plans.
#pragma once

#include <compare>
#include <cstddef>
#include <vector>

#include "device/vocabulary.h"

namespace splitfft {

// Interleaved complex values, rounded from higher precision. Below, w(n) is exp(-2 pi i / n).
struct Table {
    enum class Kind {
        roots,           // w(length)^(first + step * k) for k < count
        stockham,        // w(length)^(k r) at [(r - 1) * count + k], for k < count and 0 < r < length / count
        two_level,       // every w(length)^k from two short tables: see two_level_root() in device/stages.h
        chirp,           // w(2 length)^(k k) for k < length
        chirp_spectrum,  // the transform of the conjugate chirp, wrapped around `count` points, over `count`
    };
    Kind kind = Kind::roots;
    Precision precision = Precision::f32;
    Index length = 1, count = 0, first = 0, step = 1;

    auto operator<=>(const Table&) const = default;
};

std::size_t table_bytes(const Table& table);
std::vector<std::byte> compute_table(const Table& table);

}  // namespace splitfft
