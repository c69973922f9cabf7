target_sources(splitfft_core PRIVATE error.h log.cpp)
