# A user's project, which packaging_test.sh builds against each kind of installation.
cmake_minimum_required(VERSION 3.22)
project(user C)

find_package(rocfft 1.0.21 REQUIRED)
add_executable(plan_once plan_once.c)
target_link_libraries(plan_once PRIVATE roc::rocfft)
