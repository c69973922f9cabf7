// The kernels on 128-bit vectors, which the compiler maps to whatever the processor has: SSE2, NEON, VSX or scalars.
#include <cstring>

#include "runtime/cpu/half.h"
#include "runtime/cpu/simd/kernel_set.h"
#include "runtime/cpu/simd/lane_range.h"

namespace splitfft::cpu {
namespace {

template <class T>
struct Portable {
    using Vector [[gnu::vector_size(16)]] = T;
    static constexpr int registers = 16;

    static Vector load_whole(const T* from) {
        Vector value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }
    [[gnu::noinline]] static Vector load_whole(const Half* from) {
        return Vector{widen(from[0]), widen(from[1]), widen(from[2]), widen(from[3])};
    }
    static void store_whole(T* to, Vector value) { std::memcpy(to, &value, sizeof value); }
    [[gnu::noinline]] static void store_whole(Half* to, Vector value) {
        for (int lane = 0; lane < lanes_of<Vector>; ++lane) to[lane] = narrow(value[lane]);
    }
};

}  // namespace

constinit const InstructionSet portable = {"portable", kernel_set<MaskedByRange<Portable<float>>>(),
                                           kernel_set<MaskedByRange<Portable<double>>>()};

}  // namespace splitfft::cpu
