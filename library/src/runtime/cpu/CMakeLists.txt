target_sources(splitfft_core PRIVATE
  constants.cpp device.cpp element.cpp executable.cpp factors.cpp line.cpp moves.cpp prefetch.cpp processor.cpp
  program.cpp schedule.cpp scratch.cpp threads.cpp tiling.cpp transfer.cpp)

# The kernels are unrolled by hand, and gain nothing from more than -O2 but size.
set(kernel_options -O2 -ffp-contract=fast)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*address")
  # These checks would keep every unrolled value in memory, and take ten times as long to compile.
  list(APPEND kernel_options -fno-sanitize=undefined -fno-sanitize-address-use-after-scope)
endif()
function(add_cpu_kernels source)
  target_sources(splitfft_core PRIVATE ${source})
  set_source_files_properties(${source} TARGET_DIRECTORY splitfft_core
    PROPERTIES COMPILE_OPTIONS "${kernel_options};${ARGN}")
endfunction()

add_cpu_kernels(simd/portable.cpp)
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" SPLITFFT_X86_64)
option(SPLITFFT_CPU_AVX "On x86-64, build the CPU's kernels for AVX2 and AVX-512 too" ON)
if(SPLITFFT_X86_64 AND SPLITFFT_CPU_AVX)
  set_source_files_properties(processor.cpp TARGET_DIRECTORY splitfft_core PROPERTIES COMPILE_DEFINITIONS SPLITFFT_CPU_AVX)
  add_cpu_kernels(simd/avx2.cpp -mavx2 -mfma -mf16c)
  add_cpu_kernels(simd/avx512.cpp -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma)
endif()
