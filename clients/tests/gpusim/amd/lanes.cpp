#include "amd/lanes.h"

namespace gpusim::amd {
namespace {

constexpr Plane zeros{};

bool is_wide(ValueType type) { return type != ValueType::b16 && type != ValueType::b32 && type != ValueType::two_b16; }

u64 uniform_value(const Wave& w, const Operand& op, ValueType type) {
    if (op.kind == Operand::real && (type == ValueType::b16 || type == ValueType::two_b16))
        return bits<u16>(f16(op.number));
    if (op.kind == Operand::real && type == ValueType::two_b32) return bits<u32>(float(op.number));
    if (op.kind == Operand::literal && type == ValueType::f64) return u64(op.value) << 32;
    if (op.kind == Operand::literal && type == ValueType::i64) return u64(i64{i32(op.value)});
    return scalar_value(w, op, is_wide(type));
}

bool dpp_source_is_active(const Wave& w, const Instruction& in, int lane) {
    return in.dpp[lane] >= 0 && w.active() >> in.dpp[lane] & 1;
}

u64 written_lanes(const Wave& w, const Instruction& in) {
    if (in.dpp.empty()) return w.active();
    u64 lanes = 0;
    each_lane(w.active(), [&](int lane) {
        const bool enabled = in.row_mask >> (lane / 16) & in.bank_mask >> (lane / 4 % 4) & 1;
        if (enabled && (in.bound_ctrl || dpp_source_is_active(w, in, lane))) lanes |= 1ULL << lane;
    });
    return lanes;
}

void assign(Plane& to, const Plane& from, u64 lanes) {
    if (lanes == ~0ULL)
        std::memcpy(to.data(), from.data(), sizeof to);
    else if (lanes == ~0U)
        std::memcpy(to.data(), from.data(), sizeof to / 2);
    else
        each_lane(lanes, [&](int lane) { to[lane] = from[lane]; });
}

}  // namespace

template <class F>
void Words::change(int word, const F& f) {
    const u32* const from = words_[word];
    for (int lane = 0, lanes = lanes_ == 32 ? 32 : 64; lane < lanes; ++lane) copies_[word][lane] = f(from[lane]);
    words_[word] = copies_[word].data();
}

Words::Words(const Wave& w, const Instruction& in, size_t index, size_t source, ValueType type) : lanes_(w.lanes) {
    const Operand& op = in.ops.at(index);
    const int count = is_wide(type) ? 2 : 1;
    for (int word = 0; word < count; ++word) {
        if (op.kind != Operand::vector) {
            copies_[word].fill(u32(uniform_value(w, op, type) >> 32 * word));
            words_[word] = copies_[word].data();
            continue;
        }
        words_[word] = word < op.count ? w.v[op.reg + word].data() : zeros.data();
        if (source != 0 || in.dpp.empty()) continue;
        for (int lane = 0; lane < lanes_; ++lane)
            copies_[word][lane] = dpp_source_is_active(w, in, lane) ? words_[word][in.dpp[lane]] : 0;
        words_[word] = copies_[word].data();
    }
    if (op.select_bits < 32) {
        const int above = 32 - op.select_shift - op.select_bits, rest = 32 - op.select_bits;
        change(0, [=, sign_extends = op.sext](u32 x) {
            return sign_extends ? u32(i32(x << above) >> rest) : x << above >> rest;
        });
    }
    if (type == ValueType::b16 && in.op_sel >> source & 1) change(0, [](u32 x) { return x >> 16; });
    if (op.abs || op.neg) {
        const u32 sign = type == ValueType::b16 ? 0x8000 : 0x80000000;
        change(count - 1, [kept = op.abs ? ~sign : ~0U, flip = op.neg ? sign : 0](u32 x) { return (x & kept) ^ flip; });
    }
}

Words::Words(const Words& pair, ValueType type, bool upper, bool negated) : lanes_(pair.lanes_) {
    const bool wide = is_wide(type);
    words_[0] = pair.words_[wide && upper ? 1 : 0];
    if (!wide && upper) change(0, [](u32 x) { return x >> 16; });
    if (negated) change(0, [sign = wide ? 0x80000000 : 0x8000](u32 x) { return x ^ sign; });
}

void write(Wave& w, const Instruction& in, const Result& result, size_t bytes) {
    const Operand& op = in.ops[0];
    const u64 lanes = written_lanes(w, in);
    Plane& low = w.v[op.reg];
    const auto merge = [&](int shift, int width, bool preserve) {
        const u32 part = ((1U << width) - 1) << shift;
        each_lane(lanes, [&](int lane) {
            low[lane] = (preserve ? low[lane] & ~part : 0) | (result.low[lane] << shift & part);
        });
    };
    if (op.select_bits < 32)
        merge(op.select_shift, op.select_bits, in.preserve);
    else if (bytes == 2 && in.op_sel >> (in.ops.size() - 1) & 1)
        merge(16, 16, true);
    else
        assign(low, result.low, lanes);
    if (bytes == 8) assign(w.v[op.reg + 1], result.high, lanes);
}

void write_mask(Wave& w, const Operand& op, u64 mask) {
    if (op.kind == Operand::scalar) w.set_mask(op.reg, mask & w.active());
}

void write_comparison(Wave& w, const Instruction& in, const Plane& truths, bool has_destination) {
    u64 mask = 0;
    for (int lane = w.lanes - 1; lane >= 0; --lane) mask = mask * 2 + truths[lane];
    if (has_destination) write_mask(w, in.ops[0], mask);
    if (in.variant) w.set_mask(exec, mask & w.active());  // v_cmpx
}

}  // namespace gpusim::amd
