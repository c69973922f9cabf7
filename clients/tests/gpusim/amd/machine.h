// The simulated AMD GPU: instructions, and the waves that run them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/lds.h"

namespace gpusim::amd {

// Register numbers. The accumulation registers follow the vector ones.
constexpr int vcc = 106, flat_scratch = 108, m0 = 124, exec = 126, agpr0 = 256, vector_registers = 512;

// One vector register: a word for each lane.
using Plane = std::array<u32, 64>;

struct Operand {
    enum Kind { none, vector, scalar, integer, literal, real, scc } kind = none;
    int reg = 0, count = 1;
    i64 value = 0;
    double number = 0;
    bool neg = false, abs = false, sext = false;
    int select_shift = 0, select_bits = 32;  // SDWA
};

struct Wave;
struct Instruction;
using Handler = void (*)(Wave&, const Instruction&);

struct Instruction {
    Handler run = nullptr;
    std::vector<Operand> ops;
    int cost = 0;                           // in the vector ALUs
    Instruction* following = nullptr;       // once it has been reached
    std::unique_ptr<Instruction> dual;      // the second half of a gfx11 pair
    mutable Instruction* target = nullptr;  // of a branch, once it has been taken
    int offset = 0, offset1 = 0, scale = 1, bytes = 4, variant = 0;
    unsigned op_sel = 0, op_sel_hi = 7, neg_lo = 0, neg_hi = 0;
    bool has_op_sel_hi = false, offen = false, clamp = false, preserve = false;
    double omod = 1;
    std::vector<int> dpp;  // source lane for each lane, -1 where there is none
    unsigned row_mask = 15, bank_mask = 15;
    bool bound_ctrl = false;
    u64 address = 0;
    u32 size = 0;
    std::string name, text;
};

struct Wave {
    enum State { running, at_barrier, done } state = running;
    int lanes = 64, index = 0;
    bool scc = false;
    int since_lds_store = -1;  // LDS instructions since the last store not yet waited for; -1 if there is none
    u32 s[130]{};
    Plane* v = nullptr;
    std::vector<u8> scratch;
    u32 scratch_per_lane = 0;
    Instruction *next = nullptr, *jump = nullptr;
    Lds* lds = nullptr;

    u64 mask(int reg) const { return s[reg] | (lanes == 64 ? u64{s[reg + 1]} << 32 : 0); }
    u64 active() const { return mask(exec); }
    void set_mask(int reg, u64 value) {
        s[reg] = u32(value);
        if (lanes == 64) s[reg + 1] = u32(value >> 32);
    }
};

// Fills in the rest from the text.
void decode(Instruction& in);
// Each gives an instruction of its kind a handler, and says whether it did.
bool bind_scalar(Instruction& in);
bool bind_vector(Instruction& in);
bool bind_memory(Instruction& in);

// In any loaded module: callbacks are calls from one into another.
Instruction* instruction_at(u64 address);

inline u64 scalar_value(const Wave& w, const Operand& op, bool wide) {
    switch (op.kind) {
        case Operand::scalar:
            return w.s[op.reg] | (wide && op.count > 1 ? u64{w.s[op.reg + 1]} << 32 : 0);
        case Operand::integer:
            return wide ? u64(op.value) : u32(op.value);
        case Operand::literal:
            return u32(op.value);
        case Operand::real:
            return wide ? bits<u64>(op.number) : bits<u32>(float(op.number));
        case Operand::scc:
            return w.scc;
        default:
            return 0;
    }
}

}  // namespace gpusim::amd
