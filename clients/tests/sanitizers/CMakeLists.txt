# The library once more under each sanitizer, and the tests that are already compiled linked against those copies.
# Rebuilding the tests, the simulator and the AVX kernels too would take four times as long, and check no more of the
# library: the portable kernels are the same templates.
foreach(package GTest nlohmann_json OpenMP Threads)
  find_package(${package} REQUIRED)
endforeach()

get_target_property(sources splitfft_core SOURCES)
get_target_property(compiling splitfft_compiling SOURCES)
list(TRANSFORM compiling PREPEND ${PROJECT_SOURCE_DIR}/library/src/rtc/ REGEX "^[^/]")
list(APPEND sources ${compiling})
list(FILTER sources EXCLUDE REGEX /cpu/simd/avx)
if(ROCFFT_MPI_ENABLE)
  set(mpi MPI::MPI_C)
endif()
# Most of a file's time goes to the standard headers, so each folder of library/src is compiled as one file.
foreach(source IN LISTS sources)
  if(source MATCHES "/library/src/([a-z]+)/")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
  endif()
endforeach()
# With these two checks, the unrolled kernels take ten times as long to compile.
set_source_files_properties(${PROJECT_SOURCE_DIR}/library/src/runtime/cpu/simd/portable.cpp PROPERTIES
  COMPILE_OPTIONS "-O1;-fno-sanitize=undefined;-fno-sanitize-address-use-after-scope")

# Away from bin and lib, like the runtime's tests.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

function(add_sanitized_library sanitizer flag)
  set(library rocfft-${sanitizer})
  add_library(${library} SHARED ${sources})
  set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  add_dependencies(${library} splitfft_kernel_text rocfft_rtc_helper)
  target_include_directories(${library} PRIVATE $<TARGET_PROPERTY:splitfft_core,INCLUDE_DIRECTORIES>)
  target_compile_definitions(${library} PRIVATE $<TARGET_PROPERTY:splitfft_core,COMPILE_DEFINITIONS> _GLIBCXX_ASSERTIONS)
  target_link_libraries(${library} PRIVATE $<TARGET_PROPERTY:splitfft_core,LINK_LIBRARIES> ${mpi}
                                           splitfft_no_linked_libraries)
  # C callers may pass any number for an enumerator.
  target_compile_options(${library} PRIVATE -Og -g1 ${flag} -fno-sanitize=enum -fno-sanitize-recover=all)
  # The tests' own copies of inline functions are not instrumented, so they must not replace the library's.
  target_link_options(${library} PUBLIC ${flag} PRIVATE LINKER:-Bsymbolic-functions,-z,nodelete)
endfunction()

# add_sanitized_test(sanitizer program TARGETS target... [FILTER GoogleTest's] [CASES count])
function(add_sanitized_test sanitizer program)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "FILTER;CASES" TARGETS)
  list(TRANSFORM test_FILTER PREPEND --gtest_filter=)
  list(TRANSFORM test_CASES PREPEND --cases=)
  set(copy ${program}-${sanitizer})
  if(NOT TARGET ${copy})
    get_target_property(libraries ${program} LINK_LIBRARIES)
    list(TRANSFORM libraries REPLACE ^splitfft_core$ "splitfft_basics;OpenMP::OpenMP_CXX")
    add_executable(${copy} $<TARGET_OBJECTS:${program}>)
    set_target_properties(${copy} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_options(${copy} PRIVATE LINKER:--as-needed)
    target_link_libraries(${copy} PRIVATE rocfft-${sanitizer} ${libraries})
  endif()
  gpusim_add_test(NAME ${sanitizer}.${program} COMMAND ${copy} ${test_FILTER} ${test_CASES} DEVICES 2
    TARGETS ${test_TARGETS}
    ENVIRONMENT OMP_NUM_THREADS=3 UBSAN_OPTIONS=print_stacktrace=1
                ROCFFT_RTC_PROCESS_HELPER=$<TARGET_FILE:rocfft_rtc_helper> LIBRARY_UNDER_TEST=$<TARGET_FILE:rocfft-${sanitizer}>)
endfunction()

add_sanitized_library(address -fsanitize=address,undefined)
add_sanitized_library(thread -fsanitize=thread)

# What is left out takes minutes, or cannot work: the sanitizer has its own heap, and no thread may start after a fork.
set(life LifeCycle*:Threads*:Exit*:Memory*:Graphs*)
add_sanitized_test(address rocfft-test TARGETS none CASES 20 FILTER -Size.MoreThanFour*:Accuracy.EveryShort*)
add_sanitized_test(address rocfft-test TARGETS gfx90a sm_90 FILTER ${life}:Logs*)
add_sanitized_test(address runtime-test TARGETS none FILTER -Gpu*:*SixThousand*)
add_sanitized_test(address runtime-test TARGETS gfx90a sm_90 FILTER GpuDevices*-*SixThousand*)
add_sanitized_test(address cpu-test TARGETS none FILTER Paths*)
add_sanitized_test(address fields-test TARGETS none sm_90)
add_sanitized_test(address unload-test TARGETS none)
add_sanitized_test(address reopen TARGETS none gfx90a sm_90)

add_sanitized_test(thread rocfft-test TARGETS none gfx90a sm_90 FILTER ${life}:Repeatability*)
add_sanitized_test(thread cpu-test TARGETS none FILTER Paths.AnyNumberOfThreads*)
add_sanitized_test(thread runtime-test TARGETS none FILTER Helper*Requests*:Helper*Hanging*)
