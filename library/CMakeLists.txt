find_package(fmt REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

# All of the library's code. Each folder adds its own sources; the helpers and the unit tests link it directly.
add_library(splitfft_core OBJECT)
set_target_properties(splitfft_core PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(splitfft_core PUBLIC src include ${PROJECT_BINARY_DIR}/include)
target_link_libraries(splitfft_core PUBLIC fmt::fmt OpenMP::OpenMP_CXX Threads::Threads ${CMAKE_DL_LIBS})

add_library(rocfft)
add_library(roc::rocfft ALIAS rocfft)
target_link_libraries(rocfft PRIVATE $<BUILD_INTERFACE:splitfft_core>)
target_include_directories(rocfft INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(rocfft PROPERTIES VERSION 0.1 SOVERSION 0 LINKER_LANGUAGE CXX)
if(BUILD_SHARED_LIBS)
  # OpenMP's threads and the compilers' outlive a dlclose, so the library stays mapped.
  target_link_options(rocfft PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
endif()

add_subdirectory(src/support)
add_subdirectory(src/plan)
add_subdirectory(src/runtime)
add_subdirectory(src/rtc)
add_subdirectory(src/api)
