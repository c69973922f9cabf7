# The modelled figures are exact counts, so a test can keep them from slipping back.
add_test(NAME figures.limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.sh)
gpusim_add_test(NAME figures TARGETS gfx90a gfx1100 sm_90 none PROPERTIES COST 100
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:fftcheck> $<TARGET_FILE:rocfft>)
