# The simulated HIP runtime and CUDA driver: see docs/simulator.md.
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

option(GPUSIM_REQUIRED "Fail the tests of a simulated GPU whose tools are missing, rather than skip them" OFF)
set(llvm libLLVM.so.19.1)
find_library(GPUSIM_LLVM NAMES ${llvm} DOC "The disassembler of AMD code, which must be on the library path")
find_library(GPUSIM_HIPRTC NAMES libhiprtc.so.7 libhiprtc.so.6 HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES lib
             DOC "The hipRTC that simulated AMD GPUs use")
find_library(GPUSIM_NVRTC NAMES libnvrtc.so.13 libnvrtc.so.12 HINTS ENV CUDA_HOME PATHS /usr/local/cuda
             PATH_SUFFIXES lib64 lib DOC "The NVRTC that simulated NVIDIA GPUs use")

# A folder of its own, as whatever has it on its library path sees no real GPU.
set(GPUSIM_FOLDER ${CMAKE_BINARY_DIR}/gpusim CACHE INTERNAL "")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${GPUSIM_FOLDER})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${GPUSIM_FOLDER})
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Gives a library the exact file name and SONAME of the one that it stands in for.
function(gpusim_impersonate target file)
  get_filename_component(name ${file} NAME)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name} SUFFIX "")
endfunction()

add_library(gpusim SHARED
  core/launch.cpp core/lds.cpp core/memory.cpp core/stream.cpp core/system.cpp
  amd/access.cpp amd/decode.cpp amd/disassemble.cpp amd/hip.cpp amd/hip_kernels.cpp amd/hip_streams.cpp
  amd/lanes.cpp amd/launch.cpp amd/metadata.cpp amd/module.cpp amd/scalar.cpp amd/vector.cpp
  nvidia/arithmetic.cpp nvidia/cuda.cpp nvidia/cuda_kernels.cpp nvidia/cuda_streams.cpp nvidia/lanes.cpp
  nvidia/launch.cpp nvidia/movement.cpp nvidia/parse.cpp nvidia/registers.cpp)
gpusim_impersonate(gpusim libamdhip64.so.6)
file(MAKE_DIRECTORY ${GPUSIM_FOLDER})
file(CREATE_LINK libamdhip64.so.6 ${GPUSIM_FOLDER}/libcuda.so.1 SYMBOLIC)
target_include_directories(gpusim PUBLIC include PRIVATE .)
target_compile_definitions(gpusim PRIVATE GPUSIM_LLVM="${llvm}")
# Optimised in every build type, as its speed bounds the tests. It must fuse only what the GPU fuses.
target_compile_options(gpusim PRIVATE -O3 -ffp-contract=off)
target_link_options(gpusim PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/amd/hip.map)
target_link_libraries(gpusim PRIVATE nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})

if(GPUSIM_HIPRTC)
  # An empty filter library loads the real one by its full path. Its whole folder on the library path would replace
  # the system's LLVM, zlib and C++ library.
  file(CONFIGURE OUTPUT empty.c CONTENT "")
  add_library(gpusim_hiprtc SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
  gpusim_impersonate(gpusim_hiprtc ${GPUSIM_HIPRTC})
  target_link_options(gpusim_hiprtc PRIVATE LINKER:--filter=${GPUSIM_HIPRTC})
  add_dependencies(gpusim gpusim_hiprtc)
endif()

if(GPUSIM_NVRTC)
  add_library(gpusim_nvrtc SHARED nvidia/nvrtc.cpp)
  gpusim_impersonate(gpusim_nvrtc ${GPUSIM_NVRTC})
  target_include_directories(gpusim_nvrtc PRIVATE .)
  target_compile_definitions(gpusim_nvrtc PRIVATE GPUSIM_NVRTC="${GPUSIM_NVRTC}")
  target_link_options(gpusim_nvrtc PRIVATE LINKER:--default-symver)
  target_link_libraries(gpusim_nvrtc PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(gpusim gpusim_nvrtc)
  # Programs look for NVRTC's builtins beside it.
  get_filename_component(toolkit ${GPUSIM_NVRTC} DIRECTORY)
  file(GLOB builtins RELATIVE ${toolkit} ${toolkit}/libnvrtc-builtins.so.*)
  foreach(name IN LISTS builtins)
    file(CREATE_LINK ${toolkit}/${name} ${GPUSIM_FOLDER}/${name} SYMBOLIC)
  endforeach()
endif()

add_executable(fftcheck fftcheck/check.cpp fftcheck/draw.cpp fftcheck/main.cpp ../random_cases.cpp)
target_link_libraries(fftcheck PRIVATE gpusim client_reference)

include(AddTest.cmake)
add_subdirectory(self_test)
