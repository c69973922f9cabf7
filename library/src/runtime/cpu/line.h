// Turns a pass's operations into steps, keeping track of which slot holds each point of the line.
#pragma once

#include <vector>

#include "runtime/cpu/step.h"

namespace splitfft::cpu {

class Line {
  public:
    Line(const OneLine& pass, const Tiling& tiling, const Kernels& kernels);

    std::vector<Slot> slots() const { return {slots_.begin(), slots_.begin() + length_}; }
    Slot end_slot() const { return end_slot_; }
    // Conjugating costs nothing: the tile is only marked as holding the conjugates of its values. A line may
    // start that way, and then the load is to leave out its own conjugation.
    bool is_conjugated() const { return conjugated_; }

    void apply(const Op& op);
    std::vector<Step> take_steps() { return std::move(steps_); }

  private:
    void transform(const Op& op);
    void pair_up(Arithmetic kernel, int half);
    void conjugate_in_tile();

    const OneLine& pass_;
    const Tiling& tiling_;
    const Kernels& kernels_;
    Precision precision_;
    int length_;
    bool conjugated_;
    std::vector<Slot> slots_;  // the points, and then spare ones
    Slot end_slot_ = 0;
    std::vector<Step> steps_;
};

}  // namespace splitfft::cpu
