// Takes the place of mpi.cpp unless ROCFFT_MPI_ENABLE is on.
#include "distributed/network.h"
#include "support/error.h"

namespace splitfft::distributed {

NetworkMaker mpi_network(const void* /*communicator*/) {
    throw Error("This library was built without MPI: configure it with -DROCFFT_MPI_ENABLE=ON.");
}

}  // namespace splitfft::distributed
