set(script ${CMAKE_CURRENT_SOURCE_DIR}/perf_test.sh $<TARGET_FILE:rocfft-perf> ${CMAKE_CURRENT_BINARY_DIR}/<TARGET>)

gpusim_add_test(NAME perf COMMAND ${script} FFTW rocFFT TARGETS none ENVIRONMENT OTHER_ROCFFT=$<TARGET_FILE:rocfft>)

if(TARGET rocfft-perf-vkfft-hip)
  gpusim_add_test(NAME perf COMMAND ${script} VkFFT TARGETS gfx90a)
else()
  gpusim_skip_test(perf.gfx90a "the headers of VkFFT or HIP were not found")
endif()

if(TARGET rocfft-perf-vkfft-cuda AND EXISTS ${ROCFFT_PERF_CUDA_HEADERS}/cufftXt.h)
  add_library(fake_cufft SHARED fake_cufft.cpp)
  gpusim_impersonate(fake_cufft libcufft.so.12)
  set_target_properties(fake_cufft PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(fake_cufft SYSTEM PRIVATE ${ROCFFT_PERF_CUDA_HEADERS})
  target_link_libraries(fake_cufft PRIVATE client_reference)
  set_target_properties(client_cases client_reference PROPERTIES POSITION_INDEPENDENT_CODE ON)
  gpusim_add_test(NAME perf COMMAND ${script} VkFFT cuFFT TARGETS sm_90
                  ENVIRONMENT LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR})
else()
  gpusim_skip_test(perf.sm_90 "the headers of VkFFT, CUDA or cuFFT were not found")
endif()

gpusim_add_test(NAME tune TARGETS sm_90
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tune_test.sh $<TARGET_FILE:rocfft-rider> ${CMAKE_CURRENT_BINARY_DIR}/tune)
