target_sources(splitfft_core PRIVATE log.cpp)
