// Numbers laid out for a kernel.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "device/complex.h"
#include "plan/table.h"

namespace splitfft::cpu {

struct alignas(64) CacheLine {
    std::byte bytes[64];
};

// Complex values in entries of `lanes`, with an entry's real parts before its imaginary parts. They start as zeros.
class Constants {
  public:
    Constants() = default;
    Constants(Precision precision, Index entries, int lanes = 1);
    explicit Constants(const Table& table);

    // From now on they stay as they are, and all plans that need the same values hold one copy.
    void share();

    const std::byte* data() const { return data_; }
    Index entry_bytes() const { return Index{2} * lanes_ * (is_double_ ? sizeof(double) : sizeof(float)); }

    Complex<double> operator[](Index entry) const {
        return is_double_ ? get<double>(2 * entry * lanes_) : get<float>(2 * entry * lanes_);
    }
    void set(Index entry, Complex<double> value, int lane = 0) {
        is_double_ ? put<double>(2 * entry * lanes_ + lane, value) : put<float>(2 * entry * lanes_ + lane, value);
    }

  private:
    void allocate(Index bytes);
    template <class T>
    Complex<double> get(Index at) const {
        const auto* scalars = reinterpret_cast<const T*>(data_);
        return {scalars[at], scalars[at + lanes_]};
    }
    template <class T>
    void put(Index at, Complex<double> value) {
        auto* scalars = reinterpret_cast<T*>(data_);
        scalars[at] = T(value.re);
        scalars[at + lanes_] = T(value.im);
    }

    bool is_double_ = false;
    int lanes_ = 1;
    std::shared_ptr<const std::vector<CacheLine>> lines_;
    std::byte* data_ = nullptr;
};

}  // namespace splitfft::cpu
