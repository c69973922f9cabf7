find_package(GTest REQUIRED)

add_executable(gpusim-test gpusim_test.cpp)
target_link_libraries(gpusim-test PRIVATE gpusim GTest::gtest_main ${CMAKE_DL_LIBS})
get_filename_component(nvrtc ${GPUSIM_NVRTC} NAME)
target_compile_definitions(gpusim-test PRIVATE HIPRTC="${GPUSIM_HIPRTC}" NVRTC="${nvrtc}")
gpusim_add_test(NAME gpusim COMMAND gpusim-test)
target_compile_options(gpusim-test PRIVATE -O0)
