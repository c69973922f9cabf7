# A user's project that builds the library in SOURCE as a part of itself, and checks that its own settings survive.
cmake_minimum_required(VERSION 3.22)
project(parent C CXX)
set(CMAKE_CXX_STANDARD 11)

# ROCm's projects have these names too.
set(BUILD_CLIENTS ON)
set(BUILD_CLIENTS_TESTS ON)
file(WRITE ${PROJECT_BINARY_DIR}/modules/Install.cmake "message(FATAL_ERROR \"The parent's module was included\")")
set(CMAKE_MODULE_PATH ${PROJECT_BINARY_DIR}/modules)

include(FetchContent)
FetchContent_Declare(rocfft SOURCE_DIR ${SOURCE})
FetchContent_MakeAvailable(rocfft)

foreach(setting BUILD_SHARED_LIBS BUILD_CLIENTS_RIDER CMAKE_BUILD_TYPE CMAKE_PROJECT_VERSION GPU_TARGETS)
  if(NOT "${${setting}}" STREQUAL "")
    message(FATAL_ERROR "${setting} became ${${setting}}")
  endif()
endforeach()

file(CONFIGURE OUTPUT old.cpp CONTENT "#include <rocfft/rocfft-ext.h>\nstatic_assert(__cplusplus == 201103L, \"\");\n")
add_executable(plan_once ../plan_once.c ${PROJECT_BINARY_DIR}/old.cpp)
target_link_libraries(plan_once PRIVATE roc::rocfft)
