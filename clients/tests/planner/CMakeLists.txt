# These reach below the public interface, so they exist only inside the library's own build.
find_package(GTest REQUIRED)
add_executable(planner-test definition.cpp random_problem.cpp rules_test.cpp shape_test.cpp)
target_link_libraries(planner-test PRIVATE splitfft_core GTest::gtest_main)
add_dependencies(planner-test rocfft_rtc_helper)
add_test(NAME planner.shapes COMMAND planner-test --gtest_filter=Shape.*)
gpusim_add_test(NAME planner COMMAND planner-test --gtest_filter=Rules.* TARGETS gfx90a gfx1100 sm_90 none)
