# The defaults inside another project. They are plain variables, as the cache is the parent's too.
if(NOT DEFINED BUILD_SHARED_LIBS)
  set(BUILD_SHARED_LIBS ON)
endif()

# Device libraries take minutes, so there are none but for the GPUs that the parent names.
if(NOT DEFINED GPU_TARGETS)
  set(GPU_TARGETS "${AMDGPU_TARGETS}")
endif()

# The parent's clients are not ours.
set(BUILD_CLIENTS_RIDER OFF)
set(BUILD_CLIENTS_TESTS OFF)

# Without optimisation, transforms on the CPU and planning are many times slower.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  string(PREPEND CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS_RELEASE} ")
endif()

# project() gave our version to a parent that has none.
if(NOT ${CMAKE_PROJECT_NAME}_VERSION AND CMAKE_PROJECT_VERSION STREQUAL PROJECT_VERSION)
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()
