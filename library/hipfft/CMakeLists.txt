find_path(HIPFFT_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES include
          DOC "HIP's headers, without which libhipfft is not built")
if(NOT HIPFFT_HIP_INCLUDE_DIR)
  message(STATUS "HIP's headers were not found: libhipfft will not be built")
  return()
endif()

add_library(hipfft execution.cpp plan.cpp planning.cpp several_gpus.cpp shape.cpp spread_array.cpp)
add_library(hip::hipfft ALIAS hipfft)
target_link_libraries(hipfft PRIVATE roc::rocfft)
target_compile_definitions(hipfft PUBLIC __HIP_PLATFORM_AMD__)
target_include_directories(hipfft PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(hipfft SYSTEM PUBLIC $<BUILD_INTERFACE:${HIPFFT_HIP_INCLUDE_DIR}>)
set_target_properties(hipfft PROPERTIES VERSION 0.1 SOVERSION 0 INSTALL_RPATH $ORIGIN)
if(BUILD_SHARED_LIBS)
  target_link_options(hipfft PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hipfft)
install(TARGETS hipfft EXPORT hipfft-targets COMPONENT hipfft)
install(EXPORT hipfft-targets NAMESPACE hip:: DESTINATION ${config_folder} COMPONENT hipfft)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(hipfft-config-version.cmake VERSION 1.0.22 COMPATIBILITY SameMajorVersion)
install(FILES hipfft-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/hipfft-config-version.cmake
        DESTINATION ${config_folder} COMPONENT hipfft)
install(DIRECTORY include/hipfft TYPE INCLUDE COMPONENT hipfft)
# CuPy, and programs written for ROCm 5, include the headers without their folder.
foreach(header hipfft.h hipfftXt.h hiplibxt.h)
  file(CONFIGURE OUTPUT flat/${header} CONTENT "#include \"hipfft/${header}\"\n")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/flat/${header} TYPE INCLUDE COMPONENT hipfft)
endforeach()
