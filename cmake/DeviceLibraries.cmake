# One device library and one kernel cache for each GPU target, and librocfft's links to the device libraries.
option(ROCFFT_LINK_DEVICE_LIBS "Link librocfft against its device libraries; it also finds them at run time" ON)
option(ROCFFT_KERNEL_CACHE_ENABLE "Offer the targets rocfft-kernel-cache-<target>" ON)
set(ROCFFT_AOT_HELPER "" CACHE FILEPATH "An installed rocfft_aot_helper, to use instead of building one")
set(ROCFFT_BUILD_KERNEL_CACHE_PATH "$ENV{ROCFFT_BUILD_KERNEL_CACHE_PATH}" CACHE FILEPATH
    "A file that keeps compiled kernels between builds; by default one in the build folder")

set(build_cache ${ROCFFT_BUILD_KERNEL_CACHE_PATH})
if(NOT build_cache)
  set(build_cache ${PROJECT_BINARY_DIR}/kernel_build_cache.db)
endif()

include(GpuTargets)

function(splitfft_compile_kernels gpu set output)
  set(helper rocfft_aot_helper)
  set(command $<TARGET_FILE:rocfft_aot_helper>)
  if(ROCFFT_AOT_HELPER)
    set(helper ${ROCFFT_AOT_HELPER})
    set(command ${ROCFFT_AOT_HELPER})
  endif()
  # A target's tuning file changes which kernels its plans use.
  file(GLOB tuning CONFIGURE_DEPENDS tuning/rocfft_tuning_${gpu}.json)
  # The terminal shows its progress, and lets only one run at a time, as each uses every core.
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E env ROCFFT_HIPRTC_LIBRARY=${ROCFFT_AOT_HIPRTC} ROCFFT_NVRTC_LIBRARY=${ROCFFT_AOT_NVRTC}
            ROCFFT_CLANG=${ROCFFT_AOT_CLANG} ROCFFT_TUNING_PATH=${tuning}
            ${command} --target ${gpu} --set ${set} --build-cache ${build_cache} --output ${output}
    DEPENDS ${helper} ${tuning}
    COMMENT "Compiling the kernels of ${gpu}'s ${set}"
    USES_TERMINAL VERBATIM)
endfunction()

function(splitfft_add_device_library gpu)
  set(image ${SPLITFFT_GENERATED}/device_library_${gpu}.db)
  set(source ${SPLITFFT_GENERATED}/device_library_${gpu}.c)
  splitfft_compile_kernels(${gpu} device-library ${image})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/device_library.c.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${image})
  add_library(splitfft_image_${gpu} OBJECT ${source})
  add_library(rocfft-device-${gpu} SHARED $<TARGET_OBJECTS:splitfft_image_${gpu}>)
  set_target_properties(rocfft-device-${gpu} PROPERTIES INSTALL_RPATH "")
  install(TARGETS rocfft-device-${gpu} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT device-${gpu})
  install(FILES tuning/rocfft_tuning_${gpu}.json DESTINATION ${CMAKE_INSTALL_LIBDIR}/rocfft COMPONENT device-${gpu} OPTIONAL)
endfunction()

function(splitfft_add_kernel_cache gpu)
  set(cache ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/rocfft/rocfft_kernel_cache_${gpu}.db)
  splitfft_compile_kernels(${gpu} cache ${cache})
  add_custom_target(rocfft-kernel-cache-${gpu} DEPENDS ${cache})
  add_dependencies(rocfft-kernel-caches rocfft-kernel-cache-${gpu})
  # A full installation takes it if it was built. Asking for the component by name insists on it.
  foreach(manner OPTIONAL EXCLUDE_FROM_ALL)
    install(FILES ${cache} DESTINATION ${CMAKE_INSTALL_LIBDIR}/rocfft COMPONENT kernel-cache-${gpu} ${manner})
  endforeach()
endfunction()

# Writes the source that lists the device libraries of these GPU targets.
function(splitfft_list_linked_libraries file)
  foreach(gpu IN LISTS ARGN)
    string(APPEND declarations "const char* rocfft_device_library_${gpu}(std::size_t* bytes);\n")
    string(APPEND entries "{\"${gpu}\", rocfft_device_library_${gpu}}, ")
  endforeach()
  configure_file(src/rtc/linked_libraries.cpp.in ${file} @ONLY)
endfunction()

add_custom_target(rocfft-kernel-caches)
set(linked "")
foreach(gpu IN LISTS SPLITFFT_GPU_TARGETS)
  if(SPLITFFT_PREBUILT_${gpu})
    set(library ${SPLITFFT_PREBUILT_${gpu}})
  else()
    splitfft_add_device_library(${gpu})
    # As a file: a linked target would have to be exported with librocfft.
    set(library $<TARGET_FILE:rocfft-device-${gpu}>)
  endif()
  if(ROCFFT_KERNEL_CACHE_ENABLE)
    splitfft_add_kernel_cache(${gpu})
  endif()
  if(NOT ROCFFT_LINK_DEVICE_LIBS)
    continue()
  endif()
  list(APPEND linked ${gpu})
  if(SPLITFFT_PREBUILT_${gpu})
    cmake_path(GET library PARENT_PATH folder)
    set_property(TARGET rocfft APPEND PROPERTY INSTALL_RPATH ${folder})
  endif()
  if(BUILD_SHARED_LIBS OR SPLITFFT_PREBUILT_${gpu})
    target_link_libraries(rocfft PRIVATE ${library})
  else()
    target_sources(rocfft PRIVATE $<TARGET_OBJECTS:splitfft_image_${gpu}>)
  endif()
endforeach()
splitfft_list_linked_libraries(${SPLITFFT_GENERATED}/linked_libraries.cpp ${linked})
target_sources(rocfft PRIVATE ${SPLITFFT_GENERATED}/linked_libraries.cpp)

# For programs that link the core. It is an archive so that it yields to librocfft's own list.
splitfft_list_linked_libraries(${SPLITFFT_GENERATED}/no_linked_libraries.cpp)
add_library(splitfft_no_linked_libraries STATIC ${SPLITFFT_GENERATED}/no_linked_libraries.cpp)
target_link_libraries(splitfft_no_linked_libraries PRIVATE splitfft_basics)
target_link_libraries(splitfft_core INTERFACE splitfft_no_linked_libraries)

set(SPLITFFT_GPU_TARGETS ${SPLITFFT_GPU_TARGETS} PARENT_SCOPE)
set(SPLITFFT_BUILD_CACHE ${build_cache} PARENT_SCOPE)
