target_sources(splitfft_core PRIVATE
  constants.cpp device.cpp element.cpp executable.cpp factors.cpp line.cpp moves.cpp prefetch.cpp processor.cpp
  program.cpp schedule.cpp scratch.cpp threads.cpp tiling.cpp transfer.cpp)

# The kernels are unrolled by hand, and gain nothing from more than -O2 but size.
function(add_cpu_kernels source)
  target_sources(splitfft_core PRIVATE ${source})
  set_source_files_properties(${source} TARGET_DIRECTORY splitfft_core
    PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=fast;${ARGN}")
endfunction()

add_cpu_kernels(simd/portable.cpp)
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" SPLITFFT_X86_64)
if(SPLITFFT_X86_64)
  set_source_files_properties(processor.cpp TARGET_DIRECTORY splitfft_core PROPERTIES COMPILE_DEFINITIONS SPLITFFT_CPU_AVX)
  add_cpu_kernels(simd/avx2.cpp -mavx2 -mfma -mf16c)
  add_cpu_kernels(simd/avx512.cpp -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma)
endif()
