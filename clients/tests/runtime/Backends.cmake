# Which back end a process gets. Each case is a process of its own.
add_executable(print_target print_target.c)
target_link_libraries(print_target PRIVATE roc::rocfft ${CMAKE_DL_LIBS})

# It has the HIP runtime's name, and none of its functions.
add_library(unusable_hip MODULE fake_rtc.c)
set_target_properties(unusable_hip PROPERTIES OUTPUT_NAME amdhip64-unusable)
set(unusable $<TARGET_FILE:unusable_hip>)

function(backend_test name machine pattern)
  cmake_parse_arguments(PARSE_ARGV 3 case "" LOADS "")
  gpusim_add_test(NAME backend.${name} COMMAND print_target ${case_LOADS} TARGETS ${machine}
    ENVIRONMENT ${case_UNPARSED_ARGUMENTS} PROPERTIES PASS_REGULAR_EXPRESSION ${pattern})
endfunction()

backend_test(default gfx90a "^target gfx90a")
backend_test(default sm_90 "^target sm_90")
backend_test(default none "^target cpu")
backend_test(overridden gfx90a "^target cpu" ROCFFT_BACKEND=cpu)
backend_test(missing gfx90a "^error .*CUDA driver finds no device" ROCFFT_BACKEND=cuda)
backend_test(missing none "^error .*HIP runtime finds no device" ROCFFT_BACKEND=hip)
backend_test(misspelt none "^error .*must be hip, cuda or cpu" ROCFFT_BACKEND=gpu)
backend_test(absent none "^target cpu" ROCFFT_HIP_LIBRARY=/missing ROCFFT_CUDA_LIBRARY=/missing)
backend_test(unusable_on_disk none "^error .*ROCFFT_BACKEND=cpu" ROCFFT_HIP_LIBRARY=${unusable})
backend_test(unusable_on_disk sm_90 "^target sm_90" ROCFFT_HIP_LIBRARY=${unusable})
backend_test(unusable_in_process none "^error .*ROCFFT_BACKEND=cpu" LD_PRELOAD=${unusable})
backend_test(loaded_late gfx90a "^target cpu.target gfx90a" ROCFFT_HIP_LIBRARY=/missing ROCFFT_CUDA_LIBRARY=/missing
  LOADS $<TARGET_FILE:gpusim>)

# The real runtimes must start. Without a GPU they must leave us on the CPU.
set(expected "^target cpu")
if(EXISTS /dev/kfd)
  set(expected "^target ")
endif()
foreach(major 5 6 7)
  find_library(SPLITFFT_REAL_HIP_${major} libamdhip64.so.${major} HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES lib)
  if(SPLITFFT_REAL_HIP_${major})
    backend_test(real_hip${major} none ${expected} ROCFFT_HIP_LIBRARY=${SPLITFFT_REAL_HIP_${major}})
    backend_test(real_hip${major}_in_process none ${expected} LD_PRELOAD=${SPLITFFT_REAL_HIP_${major}})
  endif()
endforeach()
