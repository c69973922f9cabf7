target_sources(splitfft_core PRIVATE
  bricks.cpp executor.cpp explain.cpp grid.cpp links.cpp network.cpp route.cpp schedule.cpp stages.cpp step.cpp)

if(ROCFFT_MPI_ENABLE)
  # Only this file sees MPI's headers, so that the option rebuilds nothing else.
  set_source_files_properties(mpi.cpp TARGET_DIRECTORY splitfft_core PROPERTIES
    INCLUDE_DIRECTORIES "${MPI_C_INCLUDE_DIRS}" COMPILE_DEFINITIONS "${without_mpi_bindings}")
  target_sources(splitfft_core PRIVATE mpi.cpp)
  target_link_libraries(splitfft_core PUBLIC ${MPI_C_LIBRARIES})
else()
  target_sources(splitfft_core PRIVATE no_mpi.cpp)
endif()
