target_sources(splitfft_core PRIVATE
  cpu/cost.cpp
  cpu/one_line.cpp
  cpu/radices.cpp
  cpu/tile_shape.cpp
  explain.cpp
  gpu/arguments.cpp
  gpu/banks.cpp
  gpu/cost.cpp
  gpu/kernel_spec.cpp
  gpu/radices.cpp
  gpu/schedule.cpp
  gpu/steps.cpp
  gpu/tiling.cpp
  handover.cpp
  numbers.cpp
  plan.cpp
  problem.cpp
  rules/bluestein.cpp
  rules/chunk.cpp
  rules/convolution.cpp
  rules/cut_axis.cpp
  rules/long_real.cpp
  rules/on_chip.cpp
  rules/real_to_real.cpp
  rules/separate_axes.cpp
  rules/staging.cpp
  search.cpp
  table.cpp
  target.cpp
  task.cpp
  work.cpp
)

# For the hash in kernel names.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
target_include_directories(splitfft_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(splitfft_core PUBLIC ${XXHASH_LIBRARY})
