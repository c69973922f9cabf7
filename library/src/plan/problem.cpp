#include "plan/problem.h"

namespace splitfft {
namespace {

Index whole_count(const Axis& axis, const Side& side) {
    return axis.kind == AxisKind::halved && side.format != Format::real ? axis.length / 2 + 1 : axis.length;
}

}  // namespace

Index input_count(const Problem& problem, const Axis& axis) {
    return axis.in_count.value_or(whole_count(axis, problem.in));
}

Index output_count(const Problem& problem, const Axis& axis) {
    return axis.out_count.value_or(whole_count(axis, problem.out) - axis.out_begin);
}

}  // namespace splitfft
