cmake_minimum_required(VERSION 3.22)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  project(rocfft-tests LANGUAGES C CXX)
  include(../common/Standalone.cmake)
  set(BUILD_CLIENTS_TESTS ON)
  add_subdirectory(../common common)
  add_subdirectory(gpusim)
  find_package(hipfft QUIET)
endif()
find_package(GTest REQUIRED)

get_filename_component(suite ../suites/hard-cases.txt ABSOLUTE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${suite})
file(READ ${suite} hard_cases)
configure_file(hard_cases.h.in hard_cases.h @ONLY)

add_library(test_support STATIC call_counts.cpp random_cases.cpp support.cpp)
target_include_directories(test_support PUBLIC . gpusim/include)
target_link_libraries(test_support PUBLIC client_common GTest::gtest ${CMAKE_DL_LIBS})
# The tests' time goes to the library and client_common; optimising GoogleTest's macros takes longer than it saves.
target_compile_options(test_support PUBLIC -O0)

add_executable(rocfft-test
  accuracy_test.cpp arguments_test.cpp callbacks_test.cpp extensions_test.cpp graph_test.cpp life_cycle_test.cpp
  logs_test.cpp main.cpp memory_test.cpp parsers_test.cpp size_test.cpp)
target_include_directories(rocfft-test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(rocfft-test PRIVATE test_support GTest::gmock)
install(TARGETS rocfft-test COMPONENT tests)

# The first runs on whatever device this machine has.
add_test(NAME rocfft-test COMMAND rocfft-test)
gpusim_add_test(NAME rocfft-test COMMAND rocfft-test DEVICES 2)

add_subdirectory(hip)

if(TARGET rocfft-rider)
  gpusim_add_test(NAME rider COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rider_test.sh $<TARGET_FILE:rocfft-rider>
                  TARGETS none sm_90)
endif()

include(../../cmake/Fuzzers.cmake)
splitfft_add_fuzzer(parsers
  SOURCES parsers_fuzzer.cpp ../common/suite.cpp ../common/token.cpp ../common/transform.cpp ../common/words.cpp
  INCLUDES ${CMAKE_CURRENT_SOURCE_DIR}/.. ${CMAKE_CURRENT_SOURCE_DIR}/../../library/include
  LIBRARIES fmt SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/parser_seeds)
add_subdirectory(distributed)
