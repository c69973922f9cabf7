# The benchmark. It opens its peers at run time, so that one build runs wherever it is copied.
find_package(OpenMP REQUIRED COMPONENTS CXX)

set(suite_folder ${CMAKE_INSTALL_DATADIR}/rocfft/suites)
set(module_folder ${CMAKE_INSTALL_LIBDIR}/rocfft)
file(RELATIVE_PATH to_suites ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/rocfft/suites)
file(RELATIVE_PATH to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/rocfft)

add_executable(rocfft-perf main.cpp plot.cpp settings.cpp tables.cpp workbench.cpp worker.cpp
  peers/copy.cpp peers/cufft.cpp peers/fftw.cpp peers/peer.cpp peers/separate_steps.cpp peers/vkfft.cpp)
target_include_directories(rocfft-perf PRIVATE .)
target_compile_definitions(rocfft-perf PRIVATE SUITE_FOLDER="${to_suites}" MODULE_FOLDER="${to_modules}")
target_link_libraries(rocfft-perf PRIVATE client_common PkgConfig::FFTWL OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
# These are outside the timed part, and build sooner without optimisation.
set_source_files_properties(main.cpp plot.cpp settings.cpp tables.cpp workbench.cpp PROPERTIES COMPILE_OPTIONS -O0)
install(TARGETS rocfft-perf COMPONENT benchmarks)

foreach(suite workloads extensions small quick hard-cases)
  configure_file(../suites/${suite}.txt ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_suites}/${suite}.txt COPYONLY)
  install(FILES ../suites/${suite}.txt DESTINATION ${suite_folder} COMPONENT benchmarks)
endforeach()

find_path(ROCFFT_PERF_VKFFT_HEADERS vkFFT.h PATH_SUFFIXES vkFFT)
find_path(ROCFFT_PERF_HIP_HEADERS hip/hiprtc.h HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES include)
find_path(ROCFFT_PERF_CUDA_HEADERS cuda_runtime.h HINTS ENV CUDA_HOME PATHS /usr/local/cuda PATH_SUFFIXES include)

function(add_vkfft_module runtime headers)
  if(NOT ROCFFT_PERF_VKFFT_HEADERS OR NOT headers)
    return()
  endif()
  set(module rocfft-perf-vkfft-${runtime})
  add_library(${module} MODULE peers/vkfft_module.cpp)
  set_target_properties(${module} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_modules})
  target_include_directories(${module} SYSTEM PRIVATE ${ROCFFT_PERF_VKFFT_HEADERS} ${headers})
  target_compile_definitions(${module} PRIVATE ${ARGN})
  # Nearly all of it generates source text, and takes ten times as long to compile with optimisation.
  target_compile_options(${module} PRIVATE -O0)
  target_link_options(${module} PRIVATE LINKER:-z,lazy,-z,undefs)
  add_dependencies(rocfft-perf ${module})
  install(TARGETS ${module} DESTINATION ${module_folder} COMPONENT benchmarks)
endfunction()
add_vkfft_module(cuda ${ROCFFT_PERF_CUDA_HEADERS} VKFFT_BACKEND=1)
add_vkfft_module(hip ${ROCFFT_PERF_HIP_HEADERS} VKFFT_BACKEND=2 __HIP_PLATFORM_AMD__)

find_library(ROCFFT_PERF_FFTW_MPI fftw3_mpi)
if(ROCFFT_MPI_ENABLE AND ROCFFT_PERF_FFTW_MPI)
  add_executable(rocfft-perf-mpi mpi_main.cpp)
  target_link_libraries(rocfft-perf-mpi PRIVATE client_spread ${ROCFFT_PERF_FFTW_MPI} fftw3 OpenMP::OpenMP_CXX)
  install(TARGETS rocfft-perf-mpi COMPONENT benchmarks)
  add_mpi_test(perf-mpi 2 rocfft-perf-mpi 15 1)
endif()

if(BUILD_CLIENTS_TESTS)
  add_subdirectory(tests)
endif()
