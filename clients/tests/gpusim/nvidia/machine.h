// The simulated NVIDIA GPU. It runs PTX, the compiler's last portable form, a warp at a time.
#pragma once

#include <list>
#include <map>
#include <string_view>

#include "core/launch.h"
#include "core/lds.h"
#include "core/memory.h"

namespace gpusim::nvidia {

constexpr int warp_lanes = 32;

// One register, of any width, for each lane.
using Register = std::array<u64, warp_lanes>;

struct Type {
    char kind = 0;  // b, u, s, f or p
    int bits = 0;
};

struct Operand {
    enum Kind { constant, reg, list } kind = constant;
    int index = 0;
    i64 value = 0;  // the constant, or an offset from the register
    bool negated = false;
    std::vector<Operand> parts;
};

struct Warp;
struct Instruction;
using Handler = void (*)(Warp&, const Instruction&, u32 lanes);

enum class Space { generic, global, shared, local, parameter };

// What an instruction's first word says, such as `ld.global.v2.f32`.
struct Opcode {
    explicit Opcode(std::string_view word);
    bool has(std::string_view suffix) const { return std::ranges::count(suffixes, suffix) > 0; }

    Handler run = nullptr;
    int cost = 0;  // in the vector ALUs
    enum Flow { onward, branches, waits } flow = onward;
    Space space = Space::generic;
    char mode = 0;  // the letter of a rounding or a shuffle
    std::vector<Type> types;
    std::string name;
    std::vector<std::string> suffixes;  // the name is the first
};

// Null if there is no such instruction of that kind.
Handler arithmetic_handler(Opcode& opcode);
Handler other_handler(Opcode& opcode);

struct Instruction {
    const Opcode* opcode = nullptr;
    std::vector<Operand> ops;
    Operand guard;          // a constant if there is none
    std::string_view text;  // in the module's
};

// These take the first register numbers, in this order.
constexpr std::string_view special_registers[] = {
    "%tid.x",   "%tid.y",       "%tid.z",           "%laneid",          "%ntid.x",           "%ntid.y",
    "%ntid.z",  "%nctaid.x",    "%nctaid.y",        "%nctaid.z",        "%ctaid.x",          "%ctaid.y",
    "%ctaid.z", "%clusterid.x", "%cluster_ctarank", "%cluster_ctaid.x", "%cluster_nctarank", "%nclusterid.x"};

struct Context {};

struct Kernel {
    struct Parameter {
        u32 offset, size;
    };
    std::string name;
    std::vector<Instruction> code;
    std::vector<Parameter> parameters;
    u32 registers = 0, static_shared = 0, local_bytes = 0, max_threads = 1024, cluster = 1;
    u32 dynamic_shared_limit = 0;
    u32 machine_registers = 0, spill_bytes = 0;  // as ptxas reported them
    bool large_clusters = false;
    const Context* context = nullptr;
};

// Renumbers the registers so that those never needed together share a number.
void share_registers(Kernel& kernel);

struct Module {
    explicit Module(std::string_view ptx);
    Module(const Module&) = delete;

    std::string text;
    std::map<std::string, Kernel> kernels;
    std::map<std::string, std::vector<u8>> variables;
    std::list<Mapping> mappings;
};

// A shared address is (rank in the cluster + 1) << rank_shift | offset, where rank 0 means this block.
constexpr int rank_shift = 24;

struct Warp {
    std::vector<Register> registers;
    std::array<u32, warp_lanes> pc{};
    u32 running = 0, at_block_barrier = 0, at_cluster_barrier = 0;  // sets of lanes; the rest have exited
    std::vector<u8> local;
    std::vector<Lds>* shared = nullptr;  // of each block in the cluster
    Launch* launch = nullptr;
    int rank = 0, index = 0;

    u64 read(const Operand& op, int lane) const {
        return ((op.kind == Operand::reg ? registers[op.index][lane] : 0) + op.value) ^ u64 { op.negated };
    }
    u64& slot(const Operand& op, int lane) { return registers[op.index][lane]; }
};

inline u64 low_bits(u64 value, int count) { return count >= 64 ? value : value & ((1ULL << count) - 1); }
inline u64 extend(u64 value, Type type) {
    return type.kind == 's' ? u64(i64(value << (64 - type.bits)) >> (64 - type.bits)) : low_bits(value, type.bits);
}

u32 shared_limit();
u32 blocks_by_shared_memory(u32 bytes);
void launch(const Kernel& kernel, Launch config, u32 cluster);

}  // namespace gpusim::nvidia
