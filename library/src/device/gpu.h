// Threads, barriers and memory on AMD and NVIDIA, from the compilers' builtins alone: vendor headers are slow to
// compile.
#pragma once

#include "complex.h"

#if defined(__HIP__)
#define SPLITFFT_KERNEL(threads, blocks, cluster) \
    extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, threads)))
#define SPLITFFT_ARGUMENTS const
#define SPLITFFT_SHARED __attribute__((shared))
#define SPLITFFT_GLOBAL __attribute__((address_space(1)))
#else
#define SPLITFFT_KERNEL(threads, blocks, cluster) extern "C" __global__ __launch_bounds__(threads, blocks) cluster
#if __CUDA_ARCH__ >= 700 && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1107
#define SPLITFFT_ARGUMENTS const __grid_constant__
#else
#define SPLITFFT_ARGUMENTS const
#endif
#define SPLITFFT_SHARED __shared__
#define SPLITFFT_GLOBAL
#endif

// Unrolling a loop costs the compiler far less than instantiating and inlining its body again and again.
#define SPLITFFT_UNROLL _Pragma("unroll")

extern SPLITFFT_SHARED __attribute__((aligned(16))) char splitfft_shared_memory[];

namespace splitfft {

template <bool Condition, class IfTrue, class IfFalse>
struct Choice {
    using Type = IfTrue;
};
template <class IfTrue, class IfFalse>
struct Choice<false, IfTrue, IfFalse> {
    using Type = IfFalse;
};
template <bool Condition, class IfTrue, class IfFalse>
using Choose = typename Choice<Condition, IfTrue, IfFalse>::Type;

template <class T>
SPLITFFT_INLINE T smaller(T a, T b) {
    return a < b ? a : b;
}

#if defined(__HIP__)

constexpr bool pairs_need_alignment = false;
using Half = _Float16;

template <class T>
struct PairOf {
    using Type = T __attribute__((ext_vector_type(2)));
    using InMemory __attribute__((aligned(sizeof(T)))) = Type;
};

template <class To, class From>
SPLITFFT_INLINE To same_bits(From from) {
    return __builtin_bit_cast(To, from);
}
SPLITFFT_INLINE int thread_number() { return static_cast<int>(__builtin_amdgcn_workitem_id_x()); }
SPLITFFT_INLINE unsigned block_number() { return __builtin_amdgcn_workgroup_id_x(); }
SPLITFFT_INLINE float widened(Half x) { return x; }

// Reads a kernel's one parameter where it lies. By its name, the compiler may first copy it to private memory.
template <class Arguments>
SPLITFFT_INLINE const Arguments& in_place(const Arguments& /*parameter*/) {
    return *(const Arguments*)__builtin_amdgcn_kernarg_segment_ptr();
}

SPLITFFT_INLINE void narrow(Half& to, float x) { to = static_cast<Half>(x); }

// s_barrier alone orders no memory.
SPLITFFT_INLINE void block_barrier() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    // LLVM 19 can drop the fence's own wait where the barrier begins a loop.
#if defined(__GFX12__)
    asm volatile("s_wait_dscnt 0" ::: "memory");
#else
    asm volatile("s_waitcnt lgkmcnt(0)" ::: "memory");
#endif
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// NOLINTBEGIN(google-readability-casting): only a C cast changes the address space in every clang
template <bool Streaming, class T>
SPLITFFT_INLINE T load_scalar(const char* address) {
    const auto* place = (const SPLITFFT_GLOBAL T*)address;
    return Streaming ? __builtin_nontemporal_load(place) : *place;
}
template <bool Streaming, class T>
SPLITFFT_INLINE typename PairOf<T>::Type load_pair(const char* address) {
    using Place = const SPLITFFT_GLOBAL typename PairOf<T>::InMemory*;
    if constexpr (Streaming) return __builtin_nontemporal_load((Place)address);
    return *(Place)address;
}
template <bool Streaming, class T>
SPLITFFT_INLINE void store_scalar(char* address, T value) {
    auto* place = (SPLITFFT_GLOBAL T*)address;
    Streaming ? __builtin_nontemporal_store(value, place) : void(*place = value);
}
template <bool Streaming, class T>
SPLITFFT_INLINE void store_pair(char* address, typename PairOf<T>::Type value) {
    using Place = SPLITFFT_GLOBAL typename PairOf<T>::InMemory*;
    Streaming ? __builtin_nontemporal_store(value, (Place)address) : void(*(Place)address = value);
}
// NOLINTEND(google-readability-casting)

#else

constexpr bool pairs_need_alignment = true;
using Half = unsigned short;

template <class T>
struct PairOf {
    using Type = Choose<sizeof(T) == 8, double2, Choose<sizeof(T) == 4, float2, ushort2> >;
};

template <class To, class From>
SPLITFFT_INLINE To same_bits(From from) {
    static_assert(sizeof(To) == sizeof(From), "the types differ in size");
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}
SPLITFFT_INLINE int thread_number() { return static_cast<int>(threadIdx.x); }
SPLITFFT_INLINE unsigned block_number() { return blockIdx.x; }
SPLITFFT_INLINE void block_barrier() { __syncthreads(); }
template <class Arguments>
SPLITFFT_INLINE const Arguments& in_place(const Arguments& parameter) {
    return parameter;
}
SPLITFFT_INLINE float widened(Half x) {
    float wide;
    asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(x));
    return wide;
}
SPLITFFT_INLINE void narrow(Half& to, float x) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(to) : "f"(x)); }

template <bool Streaming, class T>
SPLITFFT_INLINE T load_scalar(const char* address) {
    __builtin_assume(__isGlobal(address));
    const auto* place = reinterpret_cast<const T*>(address);
    if constexpr (Streaming) return __ldcs(place);
    return *place;
}
template <bool Streaming, class T>
SPLITFFT_INLINE typename PairOf<T>::Type load_pair(const char* address) {
    return load_scalar<Streaming, typename PairOf<T>::Type>(address);
}
template <bool Streaming, class T>
SPLITFFT_INLINE void store_scalar(char* address, T value) {
    __builtin_assume(__isGlobal(address));
    auto* place = reinterpret_cast<T*>(address);
    if constexpr (Streaming)
        __stcs(place, value);
    else
        *place = value;
}
template <bool Streaming, class T>
SPLITFFT_INLINE void store_pair(char* address, typename PairOf<T>::Type value) {
    store_scalar<Streaming>(address, value);
}

#endif

template <class T>
using Pair = typename PairOf<T>::Type;

SPLITFFT_INLINE float widened(float x) { return x; }
SPLITFFT_INLINE double widened(double x) { return x; }
template <class T>
SPLITFFT_INLINE void narrow(T& to, T x) {
    to = x;
}

// Shared memory as one array of words, spread over `Cluster` blocks that hold `BlockWords` each.
template <class Word, int Cluster = 1, int BlockWords = 0>
struct SharedWords {
    static SPLITFFT_INLINE Word& at(int address) {
        auto* own = reinterpret_cast<Word*>(splitfft_shared_memory);
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
        if constexpr (Cluster > 1) {
            const unsigned rank = unsigned(address) / BlockWords;
            return *static_cast<Word*>(__cluster_map_shared_rank(own + unsigned(address) % BlockWords, rank));
        }
#endif
        return own[address];
    }
    static SPLITFFT_INLINE void barrier() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
        if constexpr (Cluster > 1) {
            __cluster_barrier_arrive();
            __cluster_barrier_wait();
            return;
        }
#endif
        block_barrier();
    }
};

}  // namespace splitfft
