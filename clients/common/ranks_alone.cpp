// Takes the place of ranks_mpi.cpp unless ROCFFT_MPI_ENABLE is on.
#include "common/ranks.h"

namespace client {

Ranks::Ranks() = default;
Ranks::~Ranks() = default;
void Ranks::attach_to(rocfft_plan_description /*description*/) const {}
double Ranks::sum(double value) const { return value; }

}  // namespace client
