# Tests that are real HIP programs: clang compiles their device code, and they link the simulated runtime.
find_program(ROCFFT_HIP_CLANG NAMES clang++-19 DOC "A clang that compiles the tests' HIP code")
if(NOT ROCFFT_HIP_CLANG OR NOT TARGET hip::hipfft)
  gpusim_skip_test(hip-test "clang++-19 or HIP's headers were not found")
  return()
endif()

set(device_code ${CMAKE_CURRENT_BINARY_DIR}/device_code.o)
add_custom_command(OUTPUT ${device_code} DEPENDS device_code.hip device_code.h VERBATIM
  COMMAND ${ROCFFT_HIP_CLANG} -x hip --offload-arch=gfx90a --offload-arch=gfx1100 -nogpulib -O2 -fPIC
          -idirafter ${HIPFFT_HIP_INCLUDE_DIR} -c ${CMAKE_CURRENT_SOURCE_DIR}/device_code.hip -o ${device_code})

add_executable(hip-test hipfft_test.cpp pointer_callbacks_test.cpp several_gpus_test.cpp ${device_code})
target_link_libraries(hip-test PRIVATE gpusim test_support hip::hipfft GTest::gtest_main)
gpusim_add_test(NAME hip-test COMMAND hip-test TARGETS gfx90a gfx1100 DEVICES 2)
