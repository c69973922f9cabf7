# The modelled figures are exact counts, so a test can keep them from slipping back.
add_test(NAME figures.limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.sh)
gpusim_add_test(NAME figures TARGETS gfx90a gfx1100 sm_90 none PROPERTIES COST 100
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:fftcheck> $<TARGET_FILE:rocfft>)
gpusim_add_test(NAME figures.other_sizes TARGETS gfx90a sm_90 PROPERTIES COST 50
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:fftcheck> $<TARGET_FILE:rocfft>
          --like ${PROJECT_SOURCE_DIR}/clients/suites/workloads.txt 30 7)
gpusim_add_test(NAME figures.extensions TARGETS gfx90a
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/extensions $<TARGET_FILE:fftcheck> $<TARGET_FILE:rocfft>)
gpusim_add_test(NAME figures.any_length TARGETS gfx90a PROPERTIES COST 30
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/any_length $<TARGET_FILE:fftcheck> $<TARGET_FILE:rocfft>)
