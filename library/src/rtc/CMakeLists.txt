file(GLOB kernel_headers CONFIGURE_DEPENDS ../device/*.h)
set(kernel_text ${SPLITFFT_GENERATED}/rtc/kernel_text.inc)
add_custom_command(OUTPUT ${kernel_text}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/../device -DOUTPUT=${kernel_text}
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedKernelText.cmake
  DEPENDS ${kernel_headers} ${PROJECT_SOURCE_DIR}/cmake/EmbedKernelText.cmake
  VERBATIM)
add_custom_target(splitfft_kernel_text DEPENDS ${kernel_text})
add_dependencies(splitfft_core splitfft_kernel_text)

# What rocfft_rtc_helper shares with the library. It links no more, so that it starts quickly.
add_library(splitfft_compiling OBJECT child_process.cpp helper_protocol.cpp rtc_library.cpp ../support/shared_library.cpp)
target_link_libraries(splitfft_compiling PUBLIC splitfft_basics)
target_sources(splitfft_core INTERFACE $<TARGET_OBJECTS:splitfft_compiling>)

target_sources(splitfft_core PRIVATE
  compile.cpp database.cpp find_compiler.cpp helper_pool.cpp kernel_source.cpp kernel_store.cpp shipped_stores.cpp
  store_chain.cpp stored_kernel.cpp)

add_executable(rocfft_rtc_helper tools/rtc_helper.cpp)
target_link_libraries(rocfft_rtc_helper PRIVATE splitfft_compiling)
set_target_properties(rocfft_rtc_helper PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../..
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${SPLITFFT_HELPER_FOLDER})
add_dependencies(rocfft rocfft_rtc_helper)

add_executable(rocfft_aot_helper
  tools/aot_helper.cpp tools/build_store.cpp tools/default_kernels.cpp tools/progress.cpp tools/store_files.cpp
  tools/transform_list.cpp)
target_link_libraries(rocfft_aot_helper PRIVATE splitfft_core client_cases)
add_dependencies(rocfft_aot_helper rocfft_rtc_helper)
