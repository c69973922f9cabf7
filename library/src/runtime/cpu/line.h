// Turns a pass's operations into steps, keeping track of which slot holds each point of the line.
#pragma once

#include <vector>

#include "runtime/cpu/step.h"

namespace splitfft::cpu {

class Line {
  public:
    // `dim` may be TileShape::none.
    Line(const Work& work, int dim, const Tiling& tiling, const Kernels& kernels);

    std::vector<Slot> slots() const { return {slots_.begin(), slots_.begin() + length_}; }
    Slot end_slot() const { return end_slot_; }
    // Conjugating costs nothing: the tile is only marked as holding the conjugates of its values.
    bool is_conjugated() const { return conjugated_; }

    // A filter's step has no constants of its own.
    void apply(const Op& op);
    std::vector<Step> take_steps() { return std::move(steps_); }

  private:
    void transform();
    void pair_up(Arithmetic kernel, int half);
    void scale_parts(int begin, int end, Complex<double> factors);

    const Tiling& tiling_;
    const Kernels& kernels_;
    Precision precision_;
    int length_;
    std::vector<Slot> slots_;  // the points, and then spare ones
    Slot end_slot_ = 0;
    bool conjugated_ = false;
    std::vector<Step> steps_;
};

}  // namespace splitfft::cpu
