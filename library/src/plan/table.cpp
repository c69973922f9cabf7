#include "plan/table.h"

#include <cmath>
#include <cstring>
#include <numbers>

#include "device/butterfly.h"
#include "device/stages.h"
#include "plan/numbers.h"
#include "plan/problem.h"

namespace splitfft {
namespace {

using Exact = Complex<long double>;

// exp(-2 pi i k / n), exact on the axes.
Exact root_of_unity(Index k, Index n) {
    const Index quarters = (4 * k + n / 2) / n;
    const long double angle =
        std::numbers::pi_v<long double> * static_cast<long double>(4 * k - quarters * n) / (2.0L * n);
    Exact root{std::cos(angle), -std::sin(angle)};
    for (Index q = 0; q < quarters % 4; ++q) root = {root.im, -root.re};
    return root;
}

// Any root of one order from two short lists, since long double sines are slow.
class Roots {
  public:
    explicit Roots(Index order) : order_(order), shift_(two_level_shift(order)) {
        for (Index k = 0; k < Index{1} << shift_; ++k) fine_.push_back(root_of_unity(k, order));
        for (Index k = 0; k < order; k += Index{1} << shift_) coarse_.push_back(root_of_unity(k, order));
    }
    Exact operator()(Index k) const {
        k %= order_;
        if (4 * k % order_ == 0) return root_of_unity(k, order_);
        return coarse_[k >> shift_] * fine_[k & ((Index{1} << shift_) - 1)];
    }

  private:
    Index order_;
    int shift_;
    std::vector<Exact> fine_, coarse_;
};

template <int R, class T>
void stockham_step(const std::vector<Complex<T>>& from, std::vector<Complex<T>>& to, Index span, const Roots& roots) {
    const Index items = std::ssize(from) / R;
    for (Index k = 0; k < span; ++k) {
        Complex<T> twiddles[R], v[R];
        for (int r = 0; r < R; ++r) {
            const Exact root = roots(k * r * (items / span));
            twiddles[r] = {static_cast<T>(root.re), static_cast<T>(root.im)};
        }
        for (Index group = 0; group < items; group += span) {
            for (int r = 0; r < R; ++r) v[r] = from[group + k + r * items] * twiddles[r];
            butterfly<R>(v);
            for (int r = 0; r < R; ++r) to[group * R + k + r * span] = v[r];
        }
    }
}

// For the lengths of bluestein_lengths(), in a type wider than the table's.
template <class T>
void transform(std::vector<Complex<T>>& data) {
    const Index length = std::ssize(data);
    const Roots roots(length);
    std::vector<Complex<T>> other(data.size());
    Index span = 1;
    const auto steps = [&]<int... Radix>(Constant<Radix>...) {
        (..., [&] {
            for (; length / span % Radix == 0; span *= Radix) {
                stockham_step<Radix>(data, other, span, roots);
                data.swap(other);
            }
        }());
    };
    steps(Constant<13>{}, Constant<11>{}, Constant<7>{}, Constant<5>{}, Constant<3>{}, Constant<8>{}, Constant<2>{});
}

template <class Emit>
void chirp(Index length, const Emit& emit) {
    const Roots roots(2 * length);
    for (Index k = 0, square = 0; k < length; ++k) {
        emit(roots(square));
        square = (square + 2 * k + 1) % (2 * length);
    }
}

template <class Wide, class Emit>
void chirp_spectrum(const Table& table, const Emit& emit) {
    std::vector<Complex<Wide>> data(table.count);
    Index k = 0;
    chirp(table.length, [&](Exact value) {
        data[k] = data[(table.count - k) % table.count] = {static_cast<Wide>(value.re), static_cast<Wide>(-value.im)};
        ++k;
    });
    transform(data);
    const auto count = static_cast<Wide>(table.count);
    for (const Complex<Wide>& value : data) emit({value.re / count, value.im / count});
}

Index entries(const Table& table) {
    const Index fine = Index{1} << two_level_shift(table.length);
    if (table.kind == Table::Kind::two_level) return fine + divide_up(table.length, fine);
    if (table.kind == Table::Kind::stockham) return table.length - table.count;
    return table.kind == Table::Kind::chirp ? table.length : table.count;
}

template <class T, class Wide>
void fill(const Table& table, std::byte* next) {
    const auto emit = [&](Exact value) {
        const Complex<T> rounded{static_cast<T>(value.re), static_cast<T>(value.im)};
        std::memcpy(next, &rounded, sizeof rounded);
        next += sizeof rounded;
    };
    switch (table.kind) {
        case Table::Kind::roots: {
            const Roots roots(table.length);
            for (Index k = 0; k < table.count; ++k) emit(roots(table.first + table.step * k));
            break;
        }
        case Table::Kind::stockham: {
            const Roots roots(table.length);
            for (Index r = 1; r < table.length / table.count; ++r)
                for (Index k = 0; k < table.count; ++k) emit(roots(k * r));
            break;
        }
        case Table::Kind::two_level: {
            const Index fine = Index{1} << two_level_shift(table.length);
            for (Index k = 0; k < fine; ++k) emit(root_of_unity(k, table.length) - Exact{1, 0});
            for (Index k = 0; k < table.length; k += fine) emit(root_of_unity(k, table.length));
            break;
        }
        case Table::Kind::chirp:
            chirp(table.length, emit);
            break;
        case Table::Kind::chirp_spectrum:
            chirp_spectrum<Wide>(table, emit);
            break;
    }
}

}  // namespace

std::size_t table_bytes(const Table& table) { return entries(table) * 2 * scalar_bytes(table.precision); }

std::vector<std::byte> compute_table(const Table& table) {
    std::vector<std::byte> bytes(table_bytes(table));
    if (table.precision == Precision::f64)
        fill<double, long double>(table, bytes.data());
    else
        fill<float, double>(table, bytes.data());
    return bytes;
}

}  // namespace splitfft
