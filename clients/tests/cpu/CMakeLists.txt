# These reach below the public interface, so they exist only inside the library's own build.
find_package(GTest REQUIRED)
add_executable(cpu-test device_test.cpp half_test.cpp paths_test.cpp)
target_link_libraries(cpu-test PRIVATE splitfft_core GTest::gtest_main)

foreach(simd avx512 avx2 portable)
  add_test(NAME cpu.${simd} COMMAND cpu-test)
  add_test(NAME planner.${simd} COMMAND planner-test --gtest_filter=Rules.*)
  set_tests_properties(cpu.${simd} planner.${simd} PROPERTIES LABELS none TIMEOUT 300
    ENVIRONMENT "ROCFFT_BACKEND=cpu;ROCFFT_CPU_SIMD=${simd}" SKIP_REGULAR_EXPRESSION "this processor offers only")
endforeach()

if(BUILD_SHARED_LIBS)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  add_executable(unload-test unload_test.cpp)
  target_include_directories(unload-test PRIVATE ${PROJECT_SOURCE_DIR}/library/include)
  target_link_libraries(unload-test PRIVATE OpenMP::OpenMP_CXX GTest::gtest_main ${CMAKE_DL_LIBS})
  add_dependencies(unload-test rocfft)
  add_test(NAME cpu.unload COMMAND unload-test)
  set_tests_properties(cpu.unload PROPERTIES LABELS none TIMEOUT 300
    ENVIRONMENT "ROCFFT_BACKEND=cpu;LIBRARY_UNDER_TEST=$<TARGET_FILE:rocfft>")
endif()

add_test(NAME cpu.symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/symbols_test.sh ${CMAKE_NM}
  "$<FILTER:$<TARGET_OBJECTS:splitfft_core>,INCLUDE,/cpu/simd/avx>" COMMAND_EXPAND_LISTS)
