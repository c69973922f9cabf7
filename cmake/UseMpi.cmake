# MPI's C interface, also for C++ sources: MPI::MPI_C without the C++ bindings that MPI 3 dropped.
enable_language(C)
find_package(MPI REQUIRED COMPONENTS C)
set(without_mpi_bindings OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
set_property(TARGET MPI::MPI_C APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS ${without_mpi_bindings})

# For ctest's runs of Open MPI: on this machine alone, on fewer cores than ranks, and perhaps as root in a container.
set(mpi_test_environment
  OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_osc=sm OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_plm=isolated
  OMPI_MCA_btl_vader_single_copy_mechanism=none
  OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMP_NUM_THREADS=1)

# add_mpi_test(name ranks target [argument...]) runs a program on the CPU.
function(add_mpi_test name ranks target)
  add_test(NAME ${name}.${ranks}-ranks
           COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:${target}> ${ARGN})
  set_tests_properties(${name}.${ranks}-ranks PROPERTIES ENVIRONMENT "${mpi_test_environment};ROCFFT_BACKEND=cpu" TIMEOUT 300)
endfunction()
