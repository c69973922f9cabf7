// Bit-level vocabulary of both simulated GPUs.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <tuple>
#include <type_traits>

namespace gpusim {

using std::size_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using u128 = unsigned __int128;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using i128 = __int128;
using f16 = _Float16;

// What the program under test did wrong, or what the simulator cannot do.
struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class T>
using UnsignedOf = std::tuple_element_t<std::countr_zero(sizeof(T)), std::tuple<u8, u16, u32, u64, u128>>;

// The same bits as another type, cut or extended with zeros.
template <class To, class From>
To bits(From from) {
    const auto raw = std::bit_cast<UnsignedOf<From>>(from);
    if constexpr (std::is_same_v<To, bool>)
        return raw & 1;
    else
        return std::bit_cast<To>(UnsignedOf<To>(raw));
}

template <class T>
T read_as(const void* memory) {
    T value;
    std::memcpy(&value, memory, sizeof value);
    return value;
}

template <class T>
constexpr bool is_float = std::is_floating_point_v<T> || std::is_same_v<T, f16>;

template <class T>
bool is_nan(T x) {
    if constexpr (is_float<T>) return std::isnan(double(x));
    return false;
}

inline u64 reverse_bits(u64 value, int width) {
    u64 reversed = 0;
    for (int i = 0; i < width; ++i) reversed = reversed << 1 | (value >> i & 1);
    return reversed;
}

// The hardware's sine and cosine are good to about 2^-21, not to the last bit.
inline double to_hardware_accuracy(double sine) { return std::ldexp(std::round(std::ldexp(sine, 21)), -21); }

template <class F>
void each_lane(u64 lanes, F&& body) {
    for (; lanes; lanes &= lanes - 1) body(std::countr_zero(lanes));
}

// Runs a loop over lanes, in code for AVX2 and FMA where the host has them: a fused multiply-add is otherwise a library
// call for each lane.
#ifdef __x86_64__
template <class Loop>
[[gnu::target("avx2,fma"), gnu::flatten]] void run_with_fma(const Loop& loop) {
    loop();
}

template <class Loop>
void with_host_fma(const Loop& loop) {
    __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? run_with_fma(loop) : loop();
}
#else
template <class Loop>
void with_host_fma(const Loop& loop) {
    loop();
}
#endif

template <class T>
struct FusedMultiplyAdd {
    using Wide = std::conditional_t<sizeof(T) == 2, double, T>;
    T operator()(T a, T b, T c) const { return T(std::fma(Wide(a), Wide(b), Wide(c))); }
};

// Runs a loop that applies the operation F to lanes.
template <class F, class Loop>
void run_lanes(const Loop& loop) {
    if constexpr (std::is_same_v<F, FusedMultiplyAdd<float>> || std::is_same_v<F, FusedMultiplyAdd<double>>)
        with_host_fma(loop);
    else
        loop();
}

// The parameter types of an operation on one lane say how its operands are read.
template <class F, class R, class... A>
constexpr auto parameter_indices(R (F::*)(A...) const) {
    return std::index_sequence_for<A...>{};
}

}  // namespace gpusim
