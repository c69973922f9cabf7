# These reach below the public interface, so they exist only inside the library's own build.
find_package(GTest REQUIRED)
include(Fuzzers)

add_executable(tuning-test tuning_test.cpp)
target_link_libraries(tuning-test PRIVATE splitfft_core GTest::gtest_main)
target_compile_definitions(tuning-test PRIVATE FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/tuning_v1.json")
target_compile_options(tuning-test PRIVATE -O0)
add_test(NAME tuning COMMAND tuning-test)

set(library ${PROJECT_SOURCE_DIR}/library)
splitfft_add_fuzzer(tuning SOURCES tuning_fuzzer.cpp ${library}/src/tuning/tuning_file.cpp
  INCLUDES ${library}/src ${library}/include LIBRARIES fmt SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)
