#include <mpi.h>

#include <cstdlib>
#include <exception>
#include <rocfft/rocfft.hpp>

#include "common/ranks.h"

namespace client {

Ranks::Ranks() {
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_RANK", "PMIX_RANK"}) use_mpi_ |= std::getenv(name) != nullptr;
    if (!use_mpi_) return;
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
}

// Finalising waits for the others. A rank that fails alone just exits, and the launcher then ends them.
Ranks::~Ranks() {
    if (use_mpi_ && std::uncaught_exceptions() == 0) MPI_Finalize();
}

void Ranks::attach_to(rocfft_plan_description description) const {
    MPI_Comm world = MPI_COMM_WORLD;
    if (use_mpi_) rocfft::check(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, &world));
}

double Ranks::sum(double value) const {
    if (use_mpi_) MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return value;
}

}  // namespace client
