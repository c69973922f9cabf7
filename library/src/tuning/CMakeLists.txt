find_package(nlohmann_json REQUIRED)

target_sources(splitfft_core PRIVATE candidates.cpp problem_kind.cpp tuning.cpp tuning_file.cpp)
target_link_libraries(splitfft_core PRIVATE nlohmann_json::nlohmann_json)
