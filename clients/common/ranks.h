// The processes that run a client together: those that mpirun started, or else this one alone.
#pragma once

#include <rocfft/rocfft.h>

namespace client {

class Ranks {
  public:
    // Starts MPI if the client was built with it and a launcher started the process.
    Ranks();
    Ranks(const Ranks&) = delete;
    ~Ranks();

    bool use_mpi() const { return use_mpi_; }
    int rank() const { return rank_; }
    int size() const { return size_; }
    void attach_to(rocfft_plan_description description) const;
    // Collective.
    double sum(double value) const;

  private:
    bool use_mpi_ = false;
    int rank_ = 0, size_ = 1;
};

}  // namespace client
