// Splitting a task in two, and choosing where the first part leaves its result for the second.
#pragma once

#include <vector>

#include "plan/search.h"

namespace splitfft {

// Two tasks with the same number of axes, where the destination windows of `first` have the counts of the source
// windows of `second`. `first` has the original's source and `second` its destination.
struct Handover {
    Task first, second;
};

// Both parts are the whole task, with no port, stages or forms on the sides where they meet.
Handover begin_handover(const Task& task);

// Leaves an axis to one part: to the other it is a batch axis.
void give_to_first(Handover& parts, int axis);
void give_to_second(Handover& parts, int axis);

// Cooley and Tukey: with n = n1 * N2 + n2 and k = k1 + N1 * k2, the first part takes n1 to k1 and multiplies by
// w^(k1 n2), and the second takes n2 to k2. The axis becomes n1 and k1; a new last axis is n2 and k2. It has no
// windows.
void cut(Handover& parts, int axis, Index first_length);

// Meets in a new temporary, whose axes lie in the order that the second part's destination gives them.
void meet_in_temporary(Handover& parts);

// Offers the parts in sequence, meeting in the destination or the source where those can serve, and in a temporary.
void offer_handover(const Handover& parts, Search& search);

}  // namespace splitfft
