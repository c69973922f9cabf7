cmake_minimum_required(VERSION 3.22)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  project(rocfft-rider LANGUAGES CXX)
  include(../common/Standalone.cmake)
  set(BUILD_CLIENTS_RIDER ON)
  add_subdirectory(../common common)
endif()

add_executable(rocfft-rider main.cpp options.cpp report.cpp spread.cpp tune.cpp)
target_link_libraries(rocfft-rider PRIVATE client_spread)

# rocFFT renamed the rider in ROCm 6, and scripts use both names.
set(bench_link $<TARGET_FILE_DIR:rocfft-rider>/rocfft-bench)
add_custom_command(TARGET rocfft-rider POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink rocfft-rider ${bench_link})
install(TARGETS rocfft-rider COMPONENT benchmarks)
install(FILES ${bench_link} TYPE BIN COMPONENT benchmarks)
