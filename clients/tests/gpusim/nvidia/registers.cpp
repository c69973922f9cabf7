// PTX gives each value a register of its own, so a block's registers would fill megabytes and miss the host's cache.
#include <numeric>

#include "nvidia/machine.h"

namespace gpusim::nvidia {
namespace {

// The instructions from `first` to `last`.
struct Range {
    int first = -1, last = -1;
};

template <class F>
void each_register(Instruction& in, const F& visit) {
    const auto visit_operand = [&](Operand& op) {
        if (op.kind == Operand::reg) visit(op.index);
        for (Operand& part : op.parts)
            if (part.kind == Operand::reg) visit(part.index);
    };
    visit_operand(in.guard);
    std::ranges::for_each(in.ops, visit_operand);
}

// A register lives from its first mention to its last, and all through any loop that may carry its value.
std::vector<Range> lifetimes(Kernel& kernel) {
    const int size = int(kernel.code.size());
    std::vector<Range> lives(kernel.registers), loops;
    std::vector<int> block_of(size + 1);
    for (int pc = 0; pc < size; ++pc) {
        Instruction& in = kernel.code[pc];
        each_register(in, [&](int index) {
            if (lives[index].first < 0) lives[index].first = pc;
            lives[index].last = pc;
        });
        if (in.opcode->flow != Opcode::branches) continue;
        const int target = int(in.ops.at(0).value);
        block_of.at(target) = 1;
        if (target <= pc) loops.push_back({target, pc});
    }
    std::partial_sum(block_of.begin(), block_of.end(), block_of.begin());

    // Overlapping loops count as one, as control can pass from either to the other.
    std::ranges::sort(loops, {}, &Range::first);
    std::vector<Range> loop_around(size);
    for (size_t next = 0; next < loops.size();) {
        Range merged = loops[next++];
        for (; next < loops.size() && loops[next].first <= merged.last; ++next)
            merged.last = std::max(merged.last, loops[next].last);
        std::fill(&loop_around[merged.first], &loop_around[merged.last] + 1, merged);
    }
    for (Range& life : lives) {
        if (life.first < 0) continue;
        const bool set_afresh =
            block_of[life.first] == block_of[life.last] && kernel.code[life.first].guard.kind == Operand::constant;
        if (set_afresh) continue;
        if (loop_around[life.first].first >= 0) life.first = loop_around[life.first].first;
        life.last = std::max(life.last, loop_around[life.last].last);
    }
    return lives;
}

}  // namespace

void share_registers(Kernel& kernel) {
    const std::vector<Range> lives = lifetimes(kernel);
    std::vector<int> by_first(lives.size() - std::size(special_registers));
    std::iota(by_first.begin(), by_first.end(), int(std::size(special_registers)));
    std::vector<int> by_last = by_first;
    std::ranges::sort(by_first, {}, [&](int index) { return lives[index].first; });
    std::ranges::sort(by_last, {}, [&](int index) { return lives[index].last; });

    std::vector<int> number(lives.size()), unused;
    std::iota(number.begin(), number.end(), 0);
    kernel.registers = std::size(special_registers);
    auto ended = by_last.begin();
    for (const int index : by_first) {
        for (; lives[*ended].last < lives[index].first; ++ended) unused.push_back(number[*ended]);
        if (unused.empty()) unused.push_back(int(kernel.registers++));
        number[index] = unused.back();
        unused.pop_back();
    }
    for (Instruction& in : kernel.code) each_register(in, [&](int& index) { index = number[index]; });
}

}  // namespace gpusim::nvidia
