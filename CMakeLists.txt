cmake_minimum_required(VERSION 3.22)

# The version is the level of rocFFT's interface that the library offers.
project(rocfft VERSION 1.0.36 DESCRIPTION "FFTs for AMD GPUs, NVIDIA GPUs and CPUs" LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

option(BUILD_SHARED_LIBS "Build shared libraries" ON)
option(BUILD_CLIENTS "Build the rider, the tests and the samples" OFF)
option(BUILD_CLIENTS_RIDER "Build rocfft-rider and the benchmark" OFF)
option(BUILD_CLIENTS_BENCH "The same as BUILD_CLIENTS_RIDER" OFF)
option(BUILD_CLIENTS_TESTS "Build the tests" OFF)
option(BUILD_CLIENTS_SAMPLES "Build the samples" OFF)
option(WERROR "Treat warnings as errors" OFF)
if(BUILD_CLIENTS OR BUILD_CLIENTS_BENCH)
  set(BUILD_CLIENTS_RIDER ON)
endif()
if(BUILD_CLIENTS)
  set(BUILD_CLIENTS_TESTS ON)
  set(BUILD_CLIENTS_SAMPLES ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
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
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

add_subdirectory(library)

if(BUILD_CLIENTS_TESTS)
  enable_testing()
  add_subdirectory(clients/tests/gpusim)
endif()
add_subdirectory(clients/common)
if(BUILD_CLIENTS_RIDER)
  add_subdirectory(clients/rider)
endif()
if(BUILD_CLIENTS_SAMPLES)
  add_subdirectory(clients/samples)
endif()
if(BUILD_CLIENTS_TESTS)
  add_subdirectory(clients/tests)
  add_subdirectory(clients/tests/planner)
  add_subdirectory(clients/tests/tuning)
  add_subdirectory(clients/tests/runtime)
endif()

# A package's device libraries must be removable, so the library cannot be linked against them.
if(PROJECT_IS_TOP_LEVEL AND BUILD_SHARED_LIBS AND NOT ROCFFT_LINK_DEVICE_LIBS)
  include(packaging/debian/Packages.cmake)
endif()
