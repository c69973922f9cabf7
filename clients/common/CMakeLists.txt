# What the rider, the tests and the benchmark share. Headers are included as "common/name.h".
find_package(fmt REQUIRED)
find_package(Boost REQUIRED COMPONENTS program_options)

# Transforms as text, and their plans. It takes only the library's headers, so that the library's own tools can use it.
add_library(client_cases STATIC command_line.cpp flags.cpp planning.cpp suite.cpp token.cpp transform.cpp words.cpp)
target_compile_features(client_cases PUBLIC cxx_std_20)
target_include_directories(client_cases PUBLIC .. $<TARGET_PROPERTY:roc::rocfft,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(client_cases PUBLIC fmt::fmt PRIVATE Boost::program_options)

# Running transforms and checking them against FFTW.
if(BUILD_CLIENTS_RIDER OR BUILD_CLIENTS_TESTS)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(FFTWL REQUIRED IMPORTED_TARGET GLOBAL fftw3l)
  # This part links no librocfft, so that fftcheck can load any.
  add_library(client_reference STATIC fftw_shape.cpp host_array.cpp loaded_library.cpp reference.cpp)
  target_link_libraries(client_reference PUBLIC client_cases PRIVATE PkgConfig::FFTWL ${CMAKE_DL_LIBS})
  add_library(client_common STATIC callbacks.cpp job.cpp)
  target_link_libraries(client_common PUBLIC client_reference roc::rocfft)

  # The same on several devices or ranks.
  add_library(client_spread STATIC spread_job.cpp ranks_$<IF:$<BOOL:${ROCFFT_MPI_ENABLE}>,mpi,alone>.cpp)
  target_link_libraries(client_spread PUBLIC client_common $<TARGET_NAME_IF_EXISTS:MPI::MPI_C>)
endif()
