find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SplitfftDependencies REQUIRED IMPORTED_TARGET fmt>=8 sqlite3>=3.36 libzstd libxxhash>=0.8)

include(KnownTargets)
foreach(part HIP HIPRTC CUDA NVRTC)
  set(ROCFFT_${part}_LIBRARY "" CACHE STRING "The library's full path at run time, where the loader would not find it")
endforeach()
set(SPLITFFT_HELPER_FOLDER rocfft/${PROJECT_VERSION})
set(SPLITFFT_GENERATED ${CMAKE_CURRENT_BINARY_DIR}/generated)
if(NOT BUILD_SHARED_LIBS)
  set(static_library_folder ${CMAKE_INSTALL_FULL_LIBDIR})
endif()
configure_file(src/support/build_config.h.in ${SPLITFFT_GENERATED}/support/build_config.h @ONLY)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_library(splitfft_basics INTERFACE)
target_include_directories(splitfft_basics INTERFACE src include ${SPLITFFT_GENERATED})
target_link_libraries(splitfft_basics INTERFACE PkgConfig::SplitfftDependencies Threads::Threads ${CMAKE_DL_LIBS})

# All of the library's code. Each folder adds its own sources; the helpers and the unit tests link it directly.
add_library(splitfft_core OBJECT)
target_link_libraries(splitfft_core PUBLIC splitfft_basics OpenMP::OpenMP_CXX)

add_library(rocfft)
add_library(roc::rocfft ALIAS rocfft)
target_link_libraries(rocfft PRIVATE $<BUILD_INTERFACE:splitfft_core>)
target_include_directories(rocfft INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# CMake pads a search path that it will rewrite with empty entries, which mean the current folder.
set_target_properties(rocfft PROPERTIES VERSION 0.1 SOVERSION 0 BUILD_WITH_INSTALL_RPATH ON)
# Within a build of ROCm the file's name gains that release's number. rocm-cmake's checks take CMake's own modules for
# faults, so they are off; they would watch a parent project's variables too.
if(PROJECT_IS_TOP_LEVEL)
  set(ROCM_WARN_TOOLCHAIN_VAR OFF CACHE BOOL "")
  find_package(ROCmCMakeBuildTools NAMES ROCmCMakeBuildTools ROCM CONFIG QUIET)
  if(ROCmCMakeBuildTools_FOUND)
    include(ROCMSetupVersion)
    rocm_set_soversion(rocfft 0.1)
  endif()
endif()
if(BUILD_SHARED_LIBS)
  # OpenMP's threads and the GPU runtimes' outlive a dlclose, so the library stays mapped.
  target_link_options(rocfft PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
endif()

add_subdirectory(src/support)
add_subdirectory(src/plan)
add_subdirectory(src/runtime)
add_subdirectory(src/rtc)
add_subdirectory(src/distributed)
add_subdirectory(src/api)
add_subdirectory(src/tuning)
add_subdirectory(hipfft)

include(DeviceLibraries)
include(Install)
