// Reads and writes operands for all lanes at once, so that the loop between is plain arithmetic.
#pragma once

#include "nvidia/machine.h"

namespace gpusim::nvidia {

class Source {
  public:
    Source(const Warp& w, const Operand& op);
    Source(const Source&) = delete;
    u64 operator[](int lane) const { return values_[lane]; }

  private:
    const u64* values_;
    alignas(32) Register copy_;
};

void assign(Register& to, const Register& from, u32 lanes);

// Inactive lanes are computed too, and then dropped: that is quicker than skipping them.
template <class F = void, class Value>
void write_each(Warp& w, const Operand& to, u32 lanes, const Value& value_of_lane) {
    alignas(32) Register result;
    run_lanes<F>([&] {
        for (int lane = 0; lane < warp_lanes; ++lane) result[lane] = bits<u64>(value_of_lane(lane));
    });
    assign(w.registers[to.index], result, lanes);
}

}  // namespace gpusim::nvidia
