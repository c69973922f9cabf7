# Registers a test that only says why it cannot run.
function(gpusim_skip_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
  if(GPUSIM_REQUIRED)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION SKIPPED)
  else()
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
  endif()
endfunction()

# gpusim_add_test(NAME name COMMAND program [argument...] [TARGETS target...] [DEVICES count]
#                 [ENVIRONMENT variable=value...] [TIMEOUT seconds] [PROPERTIES property value...])
#
# Registers name.<target> for each simulated target, with that as its label: by default gfx90a, gfx1100 and sm_90.
# The target `none` is a machine without a GPU. <TARGET> in the command or the environment stands for the target.
function(gpusim_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 test "" "NAME;DEVICES;TIMEOUT" "COMMAND;TARGETS;ENVIRONMENT;PROPERTIES")
  if(NOT test_TARGETS)
    set(test_TARGETS gfx90a gfx1100 sm_90)
  endif()
  if(NOT test_DEVICES)
    set(test_DEVICES 1)
  endif()
  if(NOT test_TIMEOUT)
    set(test_TIMEOUT 900)
  endif()
  foreach(target IN LISTS test_TARGETS)
    set(name ${test_NAME}.${target})
    if(target MATCHES "^gfx" AND NOT GPUSIM_HIPRTC)
      gpusim_skip_test(${name} "hipRTC 6 or later was not found; set ROCM_PATH or GPUSIM_HIPRTC")
    elseif(target MATCHES "^gfx" AND NOT GPUSIM_LLVM)
      gpusim_skip_test(${name} "the library of LLVM 19 was not found")
    elseif(target MATCHES "^sm_" AND NOT GPUSIM_NVRTC)
      gpusim_skip_test(${name} "NVRTC 12 or later was not found; set CUDA_HOME or GPUSIM_NVRTC")
    else()
      string(REPLACE "<TARGET>" ${target} command "${test_COMMAND}")
      string(REPLACE "<TARGET>" ${target} environment
             "GPUSIM_ARCH=${target};GPUSIM_DEVICES=${test_DEVICES};${test_ENVIRONMENT}")
      add_test(NAME ${name} COMMAND ${command})
      set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "${environment}"
        ENVIRONMENT_MODIFICATION "LD_LIBRARY_PATH=path_list_prepend:${GPUSIM_FOLDER}"
        TIMEOUT ${test_TIMEOUT}
        ${test_PROPERTIES})
    endif()
    set_property(TEST ${name} APPEND PROPERTY LABELS ${target})
  endforeach()
endfunction()
