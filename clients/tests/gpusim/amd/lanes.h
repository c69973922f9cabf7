// Reads and writes a vector instruction's operands for all lanes at once, so that the loop between is plain arithmetic.
#pragma once

#include <algorithm>

#include "amd/machine.h"

namespace gpusim::amd {

// What an operand's bits are, where that changes how constants and modifiers apply.
enum class ValueType { b16, b32, b64, i64, f64, two_b16, two_b32 };

template <class T>
constexpr ValueType value_type = sizeof(T) == 2              ? ValueType::b16
                                 : sizeof(T) == 4            ? ValueType::b32
                                 : std::is_same_v<T, double> ? ValueType::f64
                                 : std::is_same_v<T, i64>    ? ValueType::i64
                                                             : ValueType::b64;

// The low and high words of a source operand: the registers themselves, or copies where modifiers apply.
class Words {
  public:
    // Operand `index`, which is the instruction's source number `source`.
    Words(const Wave& w, const Instruction& in, size_t index, size_t source, ValueType type);
    // One half of a packed operand.
    Words(const Words& pair, ValueType type, bool upper, bool negated);
    Words(const Words&) = delete;

    template <class T>
    T get(int lane) const {
        if constexpr (sizeof(T) == 8) return bits<T>(words_[0][lane] | u64{words_[1][lane]} << 32);
        return bits<T>(words_[0][lane]);
    }

  private:
    template <class F>
    void change(int word, const F& f);

    int lanes_;
    std::array<const u32*, 2> words_{};
    alignas(32) std::array<Plane, 2> copies_;
};

template <class T>
struct Source : Words {
    Source(const Wave& w, const Instruction& in, size_t index, size_t source)
        : Words(w, in, index, source, value_type<T>) {}
    T operator[](int lane) const { return get<T>(lane); }
};

struct alignas(32) Result {
    template <class T>
    void set(int lane, T value) {
        low[lane] = bits<u32>(value);
        if constexpr (sizeof(T) == 8) high[lane] = u32(bits<u64>(value) >> 32);
    }

    Plane low, high;
};

// To the destination operand, in the lanes that are active.
void write(Wave& w, const Instruction& in, const Result& result, size_t bytes);
// To the operand, unless it is `null`. Only the bits of active lanes count.
void write_mask(Wave& w, const Operand& op, u64 mask);
void write_comparison(Wave& w, const Instruction& in, const Plane& truths, bool has_destination);

// Inactive lanes are computed too, and then dropped: that is quicker than skipping them.
template <class F = void, class Value>
Result compute(const Wave& w, const Value& value_of_lane) {
    Result result;
    run_lanes<F>([&, lanes = w.lanes == 32 ? 32 : 64] {
        for (int lane = 0; lane < lanes; ++lane) result.set(lane, value_of_lane(lane));
    });
    return result;
}

template <class Value>
void write_each(Wave& w, const Instruction& in, const Value& value_of_lane) {
    write(w, in, compute(w, value_of_lane), sizeof value_of_lane(0));
}

// The output modifiers of floating-point instructions.
template <class T>
[[gnu::noinline]] void scale_and_clamp(const Wave& w, const Instruction& in, Result& result) {
    for (int lane = 0; lane < w.lanes; ++lane) {
        T value = bits<T>(result.low[lane] | (sizeof(T) == 8 ? u64{result.high[lane]} << 32 : 0));
        value = T(value * T(in.omod));
        result.set(lane, in.clamp ? std::clamp(value, T(0), T(1)) : value);
    }
}

template <class F, class R, class... A, size_t... I>
void apply(Wave& w, const Instruction& in, R (F::*)(A...) const, std::index_sequence<I...>) {
    const size_t first = in.ops.size() - sizeof...(A);
    const Words sources[] = {{w, in, first + I, I, value_type<A>}...};
    Result result = compute<F>(w, [&](int lane) { return F{}(sources[I].template get<A>(lane)...); });
    if constexpr (is_float<R>)
        if (in.omod != 1 || in.clamp) scale_and_clamp<R>(w, in, result);
    if constexpr (std::is_same_v<R, bool>)
        write_comparison(w, in, result.low, first > 0);
    else
        write(w, in, result, sizeof(R));
}

// The instruction that applies F in each lane.
template <class F>
Handler lanewise(F) {
    return [](Wave& w, const Instruction& in) { apply(w, in, &F::operator(), parameter_indices(&F::operator())); };
}

template <class F, class T, class... A, size_t... I>
void apply_to_halves(Wave& w, const Instruction& in, T (F::*)(A...) const, std::index_sequence<I...>) {
    constexpr ValueType type = sizeof(T) == 4 ? ValueType::two_b32 : ValueType::two_b16;
    const Words pairs[] = {{w, in, I + 1, I, type}...};
    const auto half = [&](unsigned select, unsigned negate) {
        const Words sources[] = {{pairs[I], type, bool(select >> I & 1), bool(negate >> I & 1)}...};
        return compute<F>(w, [&](int lane) { return F{}(sources[I].template get<A>(lane)...); });
    };
    Result result = half(in.op_sel, in.neg_lo);
    const Result upper = half(in.op_sel_hi, in.neg_hi);
    if constexpr (sizeof(T) == 4)
        result.high = upper.low;
    else
        for (int lane = 0; lane < w.lanes; ++lane) result.low[lane] |= upper.low[lane] << 16;
    write(w, in, result, 2 * sizeof(T));
}

// v_pk_*: F on two halves, each picked by op_sel and negated by neg_lo or neg_hi.
template <class F>
Handler packed(F) {
    return [](Wave& w, const Instruction& in) {
        apply_to_halves(w, in, &F::operator(), parameter_indices(&F::operator()));
    };
}

}  // namespace gpusim::amd
