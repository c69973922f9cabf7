target_sources(splitfft_core PRIVATE guard.cpp)
