#include "nvidia/lanes.h"

namespace gpusim::nvidia {

Source::Source(const Warp& w, const Operand& op) {
    values_ = copy_.data();
    const u64 offset = op.value, flip = op.negated;
    if (op.kind != Operand::reg) {
        copy_.fill(offset ^ flip);
    } else if (offset == 0 && flip == 0) {
        values_ = w.registers[op.index].data();
    } else {
        copy_ = w.registers[op.index];
        for (u64& value : copy_) value = (value + offset) ^ flip;
    }
}

void assign(Register& to, const Register& from, u32 lanes) {
    if (lanes == ~0U)
        to = from;
    else
        each_lane(lanes, [&](int lane) { to[lane] = from[lane]; });
}

}  // namespace gpusim::nvidia
