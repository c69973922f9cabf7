target_sources(splitfft_core PRIVATE guard.cpp)
target_sources(splitfft_core PRIVATE cache.cpp)
