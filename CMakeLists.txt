cmake_minimum_required(VERSION 3.22)

# The version is the level of rocFFT's interface that the library offers.
project(rocfft VERSION 1.0.36 DESCRIPTION "FFTs for AMD GPUs, NVIDIA GPUs and CPUs" LANGUAGES C CXX)

# In front, as a parent project may have modules of the same names.
list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

option(ROCFFT_MPI_ENABLE "Transform across MPI ranks; the library then works only with the MPI it was built for" OFF)
if(PROJECT_IS_TOP_LEVEL)
  include(TopLevel)
else()
  include(Subproject)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${WERROR}>:-Werror>)
# GCC 12 warns falsely on std::string concatenation.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(GNUInstallDirs)
file(RELATIVE_PATH programs_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
list(APPEND CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/${programs_to_libraries})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# The build folder is laid out like an installation, so that the library finds its helper and kernels in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(ROCFFT_MPI_ENABLE)
  include(UseMpi)
endif()

add_subdirectory(library)

if(NOT PROJECT_IS_TOP_LEVEL)
  # These are built only if a device library needs them.
  add_subdirectory(clients/common EXCLUDE_FROM_ALL)
  set_target_properties(rocfft_aot_helper PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

if(BUILD_CLIENTS_TESTS)
  enable_testing()
  add_subdirectory(clients/tests/gpusim)
endif()
add_subdirectory(clients/common)
if(BUILD_CLIENTS_RIDER)
  add_subdirectory(clients/rider)
  if(BUILD_SHARED_LIBS)
    add_subdirectory(clients/perf)
  endif()
endif()
if(BUILD_CLIENTS_SAMPLES)
  add_subdirectory(clients/samples)
endif()
if(BUILD_CLIENTS_TESTS)
  add_subdirectory(clients/tests)
  add_subdirectory(clients/tests/planner)
  add_subdirectory(clients/tests/cpu)
  add_subdirectory(clients/tests/tuning)
  if(BUILD_SHARED_LIBS)
    add_subdirectory(clients/tests/figures)
  endif()
  add_subdirectory(clients/tests/runtime)
  if(ROCFFT_SANITIZER_TESTS AND BUILD_SHARED_LIBS)
    add_subdirectory(clients/tests/sanitizers)
  endif()
endif()

# A package's device libraries must be removable, so the library cannot be linked against them.
if(BUILD_SHARED_LIBS AND NOT ROCFFT_LINK_DEVICE_LIBS)
  include(packaging/debian/Packages.cmake)
endif()
