# Tests of the GPU runtime, the kernel stores and the packaging. They need the library's insides, so unlike the other
# tests they cannot be built against an installation.
find_package(GTest REQUIRED)
find_package(Threads REQUIRED)

# Away from bin and lib, so that the tests see only the stores and helpers that they set up.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fakes)
set(fixtures ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)

add_library(fake_rtc MODULE fake_rtc.c)
add_executable(runtime-test device_test.cpp finding_test.cpp helper_test.cpp store_test.cpp support.cpp)
target_link_libraries(runtime-test PRIVATE splitfft_core gpusim GTest::gmock GTest::gtest_main)
target_compile_definitions(runtime-test PRIVATE FAKE_RTC="$<TARGET_FILE:fake_rtc>" REAL_NVRTC="${GPUSIM_NVRTC}"
  RTC_HELPER="$<TARGET_FILE:rocfft_rtc_helper>" CACHE_FIXTURE="${fixtures}/kernel_cache_v1.db")
target_compile_options(runtime-test PRIVATE -O0)
add_dependencies(runtime-test fake_rtc rocfft_rtc_helper)
gpusim_add_test(NAME stores COMMAND runtime-test --gtest_filter=-Gpu* TARGETS none)
gpusim_add_test(NAME runtime COMMAND runtime-test --gtest_filter=Gpu* TARGETS gfx90a sm_90 DEVICES 2)

add_executable(host-memory-test host_memory_test.cpp)
target_link_libraries(host-memory-test PRIVATE roc::rocfft GTest::gtest_main)
target_compile_options(host-memory-test PRIVATE -O0)
gpusim_add_test(NAME host_memory COMMAND host-memory-test TARGETS none)

include(Backends.cmake)

if(BUILD_SHARED_LIBS)
  add_executable(reopen reopen.c)
  target_include_directories(reopen PRIVATE ${PROJECT_SOURCE_DIR}/library/include)
  target_link_libraries(reopen PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  gpusim_add_test(NAME reopen COMMAND reopen TARGETS none gfx90a sm_90
    ENVIRONMENT LIBRARY_UNDER_TEST=$<TARGET_FILE:rocfft>)
endif()

include(Fuzzers)
set(library ${PROJECT_SOURCE_DIR}/library)
splitfft_add_fuzzer(cache_blob
  SOURCES cache_blob_fuzzer.cpp ${library}/src/rtc/database.cpp ${library}/src/rtc/kernel_store.cpp
          ${library}/src/rtc/stored_kernel.cpp
  INCLUDES ${library}/src ${library}/include LIBRARIES fmt sqlite3 xxhash zstd SEEDS ${fixtures} RUNS 10000)

# Hand-written declarations against the vendors' headers, at build time.
function(check_vendor_abi vendor header definition)
  find_path(SPLITFFT_${vendor}_HEADERS ${header} HINTS ENV ROCM_PATH ENV CUDA_HOME PATHS /opt/rocm /usr/local/cuda
            PATH_SUFFIXES include)
  if(SPLITFFT_${vendor}_HEADERS)
    add_library(vendor_abi_${vendor} OBJECT vendor_abi.cpp)
    target_link_libraries(vendor_abi_${vendor} PRIVATE splitfft_basics)
    target_include_directories(vendor_abi_${vendor} SYSTEM PRIVATE ${SPLITFFT_${vendor}_HEADERS})
    target_compile_definitions(vendor_abi_${vendor} PRIVATE ${definition})
  endif()
endfunction()
check_vendor_abi(HIP hip/hiprtc.h __HIP_PLATFORM_AMD__)
check_vendor_abi(CUDA nvrtc.h "")

if(NOT ROCFFT_AOT_CLANG OR NOT BUILD_SHARED_LIBS)
  gpusim_skip_test(aot_helper "it needs clang and a shared library")
else()
  gpusim_add_test(NAME aot_helper TARGETS gfx90a
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/aot_helper_test.sh $<TARGET_FILE:rocfft_aot_helper> $<TARGET_FILE:rocfft_rtc_helper>
            ${GPUSIM_HIPRTC} ${ROCFFT_AOT_CLANG} $<TARGET_FILE:fftcheck> $<TARGET_FILE:rocfft>)
endif()

# Listed here too, so that the linter knows how it is compiled.
add_library(plan_once OBJECT EXCLUDE_FROM_ALL user/plan_once.c)
target_link_libraries(plan_once PRIVATE roc::rocfft)

# It shares this build's kernels and, through a compiler launcher such as ccache, its objects.
if(gfx90a IN_LIST SPLITFFT_GPU_TARGETS)
  add_test(NAME packaging
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging_test.sh ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/packaging
            $<TARGET_FILE:fftcheck> ${GPUSIM_FOLDER} -DWERROR=${WERROR} -DROCFFT_AOT_HIPRTC=${ROCFFT_AOT_HIPRTC}
            -DROCFFT_BUILD_KERNEL_CACHE_PATH=${SPLITFFT_BUILD_CACHE})
  set_tests_properties(packaging PROPERTIES TIMEOUT 1800 COST 1000
    ENVIRONMENT "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}")
else()
  gpusim_skip_test(packaging "GPU_TARGETS lacks gfx90a")
endif()
