target_sources(splitfft_core PRIVATE
  backend.cpp device.cpp gpu/cuda_driver.cpp gpu/driver.cpp gpu/executable.cpp gpu/gpu_device.cpp gpu/hip_driver.cpp
  gpu/program.cpp gpu/resources.cpp)
add_subdirectory(cpu)
