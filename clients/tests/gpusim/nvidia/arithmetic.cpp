// PTX's arithmetic. Each operation is a lambda on one lane; its parameter types say how operands are read.
#include "nvidia/lanes.h"

namespace gpusim::nvidia {
namespace {

template <class F, class R, class... A, size_t... I>
void apply(Warp& w, const Instruction& in, u32 lanes, R (F::*)(A...) const, std::index_sequence<I...>) {
    const Source sources[] = {{w, in.ops.at(I + 1)}...};
    write_each<F>(w, in.ops[0], lanes, [&](int lane) { return F{}(bits<A>(sources[I][lane])...); });
}

template <class F>
Handler lanewise(F) {
    return [](Warp& w, const Instruction& in, u32 lanes) {
        apply(w, in, lanes, &F::operator(), parameter_indices(&F::operator()));
    };
}

using Table = std::map<std::string, Handler>;
#define OP(name, parameters, ...) t[name + n] = lanewise([] parameters { return __VA_ARGS__; })

template <class T>
void add_common(Table& t, const std::string& n) {
    OP("selp", (T a, T b, bool c), c ? a : b);
    OP("min", (T a, T b), b < a || is_nan(a) ? b : a);
    OP("max", (T a, T b), b > a || is_nan(a) ? b : a);
    OP("setp.eq", (T a, T b), a == b);
    OP("setp.ne", (T a, T b), a < b || a > b);
    OP("setp.lt", (T a, T b), a < b);
    OP("setp.le", (T a, T b), a <= b);
    OP("setp.gt", (T a, T b), a > b);
    OP("setp.ge", (T a, T b), a >= b);
}

template <class T>
void add_float(Table& t, const std::string& n) {
    add_common<T>(t, n);
    OP("setp.neu", (T a, T b), a != b);
    OP("setp.equ", (T a, T b), !(a < b || a > b));
    OP("setp.ltu", (T a, T b), !(a >= b));
    OP("setp.leu", (T a, T b), !(a > b));
    OP("setp.gtu", (T a, T b), !(a <= b));
    OP("setp.geu", (T a, T b), !(a < b));
    OP("setp.nan", (T a, T b), is_nan(a) || is_nan(b));
    OP("setp.num", (T a, T b), !is_nan(a) && !is_nan(b));
    OP("add", (T a, T b), a + b);
    OP("sub", (T a, T b), a - b);
    OP("mul", (T a, T b), a * b);
    OP("div", (T a, T b), a / b);
    OP("neg", (T a), -a);
    OP("abs", (T a), std::abs(a));
    OP("rcp", (T a), 1 / a);
    OP("sqrt", (T a), std::sqrt(a));
    OP("rsqrt", (T a), 1 / std::sqrt(a));
    OP("ex2", (T a), std::exp2(a));
    OP("lg2", (T a), std::log2(a));
    OP("copysign", (T a, T b), std::copysign(b, a));
    t["fma" + n] = lanewise(FusedMultiplyAdd<T>{});
    OP("sin", (T a), T(to_hardware_accuracy(std::sin(double{a}))));
    OP("cos", (T a), T(to_hardware_accuracy(std::cos(double{a}))));
}

template <class T, class Wide>
void add_integer(Table& t, const std::string& n) {
    static constexpr u32 width = sizeof(T) * 8;
    using U = std::make_unsigned_t<T>;
    add_common<T>(t, n);
    OP("add", (u64 a, u64 b), T(a + b));
    OP("sub", (u64 a, u64 b), T(a - b));
    OP("neg", (u64 a), T(-a));
    OP("abs", (T a), T(a > 0 ? U(a) : -U(a)));
    OP("mul.lo", (u64 a, u64 b), T(a * b));
    OP("mad.lo", (u64 a, u64 b, u64 c), T(a * b + c));
    OP("mul.hi", (T a, T b), T(Wide(a) * b >> width));
    OP("mad.hi", (T a, T b, U c), T(U(Wide(a) * b >> width) + c));
    OP("mul.wide", (T a, T b), Wide(Wide(a) * b));
    OP("mad.wide", (T a, T b, u64 c), Wide(u64(Wide(a) * b) + c));
    OP("div", (T a, T b), T(b ? Wide(a) / b : ~Wide{}));
    OP("rem", (T a, T b), T(b ? Wide(a) % b : ~Wide{}));
    OP("and", (T a, T b), T(a & b));
    OP("or", (T a, T b), T(a | b));
    OP("xor", (T a, T b), T(a ^ b));
    OP("not", (T a), T(~a));
    OP("shl", (u64 a, u32 b), T(b < width ? a << b : 0));
    OP("shr", (T a, u32 b), T(Wide(a) >> std::min(b, width)));
    OP("popc", (U a), std::popcount(a));
    OP("clz", (U a), std::countl_zero(a));
    OP("brev", (u64 a), T(reverse_bits(a, width)));
    OP("bfe", (T a, u8 at, u8 count),
       T(count ? extend(u64(Wide(a) >> std::min<u32>(at, width)),
                        {std::is_signed_v<T> ? 's' : 'u', std::min<int>(count, 64)})
               : 0));
    OP("bfi", (u64 a, u64 b, u8 at, u8 count),
       T(at < width ? (b & ~(low_bits(~0ULL, count) << at)) | low_bits(a, count) << at : b));
}

u32 permute_bytes(u64 source, u32 selectors) {
    u32 out = 0;
    for (int i = 0; i < 4; ++i) {
        const u32 s = selectors >> 4 * i, byte = source >> 8 * (s & 7) & 255;
        out |= (s & 8 ? (byte >> 7) * 255 : byte) << 8 * i;
    }
    return out;
}

// The halves of `a` times two bytes of `b`, added to `c`.
template <class Half, class Byte>
void add_dot_products(Table& t, const std::string& n) {
    OP("dp2a.lo", (u32 a, u32 b, u32 c), u32(Half(a) * Byte(b) + Half(a >> 16) * Byte(b >> 8)) + c);
    OP("dp2a.hi", (u32 a, u32 b, u32 c), u32(Half(a) * Byte(b >> 16) + Half(a >> 16) * Byte(b >> 24)) + c);
}

Table make_table() {
    Table t;
    add_float<float>(t, ".f32");
    add_float<double>(t, ".f64");
    add_integer<u16, u32>(t, ".u16");
    add_integer<i16, i32>(t, ".s16");
    add_integer<u32, u64>(t, ".u32");
    add_integer<i32, i64>(t, ".s32");
    add_integer<u64, u128>(t, ".u64");
    add_integer<i64, i128>(t, ".s64");
    add_dot_products<u16, u8>(t, ".u32.u32");
    add_dot_products<u16, i8>(t, ".u32.s32");
    add_dot_products<i16, u8>(t, ".s32.u32");
    add_dot_products<i16, i8>(t, ".s32.s32");
    std::string n = ".p1";
    OP("and", (bool a, bool b), a && b);
    OP("or", (bool a, bool b), a || b);
    OP("xor", (bool a, bool b), a != b);
    OP("not", (bool a), !a);
    n = ".u32";
    OP("prmt", (u32 a, u32 b, u32 c), permute_bytes(u64(b) << 32 | a, c));
    OP("shf.l.wrap", (u32 a, u32 b, u32 c), u32((u64(b) << 32 | a) << (c & 31) >> 32));
    OP("shf.r.wrap", (u32 a, u32 b, u32 c), u32((u64(b) << 32 | a) >> (c & 31)));
    OP("mul24.lo", (u32 a, u32 b), (a & 0xffffff) * (b & 0xffffff));
    return t;
}

double to_real(u64 value, Type type) {
    if (type.kind != 'f') return type.kind == 's' ? double(i64(value)) : double(value);
    return type.bits == 64 ? bits<double>(value) : type.bits == 32 ? bits<float>(value) : double(bits<f16>(value));
}

u64 from_real(double x, Type type) {
    if (type.kind != 'f') return extend(u64(i64(x)), type);
    return type.bits == 64 ? bits<u64>(x) : type.bits == 32 ? bits<u64>(float(x)) : bits<u64>(f16(x));
}

double rounded(double x, char mode) {
    switch (mode) {
        case 'n':
            return std::nearbyint(x);
        case 'z':
            return std::trunc(x);
        case 'm':
            return std::floor(x);
        case 'p':
            return std::ceil(x);
        default:
            return x;
    }
}

void convert(Warp& w, const Instruction& in, u32 lanes) {
    const Type to = in.opcode->types.at(0), from = in.opcode->types.at(1);
    const Source source(w, in.ops[1]);
    if (to.kind != 'f' && from.kind != 'f')
        write_each(w, in.ops[0], lanes, [&](int lane) { return extend(extend(source[lane], from), to); });
    else
        each_lane(lanes, [&](int lane) {
            w.slot(in.ops[0], lane) =
                from_real(rounded(to_real(extend(source[lane], from), from), in.opcode->mode), to);
        });
}

}  // namespace

Handler arithmetic_handler(Opcode& opcode) {
    static const Table& table = *new Table(make_table());
    if (opcode.name == "cvt" && opcode.has("f16x2"))
        return lanewise([](float high, float low) { return bits<u32>(f16(high)) << 16 | bits<u32>(f16(low)); });
    if (opcode.name == "cvt") {
        for (const char* rounding : {"rni", "rzi", "rmi", "rpi"})
            if (opcode.has(rounding)) opcode.mode = rounding[1];
        return convert;
    }
    if (opcode.types.empty()) return nullptr;
    std::string key = opcode.name;
    for (size_t i = 1; i + 1 < opcode.suffixes.size(); ++i)
        if (const std::string& s = opcode.suffixes[i]; s != "rn" && s != "ftz" && s != "approx" && s != "full")
            key += "." + s;
    const Type type = opcode.types.back();
    const auto found = table.find(key + "." + (type.kind == 'b' ? 'u' : type.kind) + std::to_string(type.bits));
    return found == table.end() ? nullptr : found->second;
}

}  // namespace gpusim::nvidia
