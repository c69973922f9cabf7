# Writes the source that lists the device libraries of these GPU targets.
function(splitfft_list_linked_libraries file)
  foreach(gpu IN LISTS ARGN)
    string(APPEND declarations "const char* rocfft_device_library_${gpu}(std::size_t* bytes);\n")
    string(APPEND entries "{\"${gpu}\", rocfft_device_library_${gpu}}, ")
  endforeach()
  configure_file(src/rtc/linked_libraries.cpp.in ${file} @ONLY)
endfunction()

# An archive, so that it yields to librocfft's own list.
splitfft_list_linked_libraries(${SPLITFFT_GENERATED}/no_linked_libraries.cpp)
add_library(splitfft_no_linked_libraries STATIC ${SPLITFFT_GENERATED}/no_linked_libraries.cpp)
target_link_libraries(splitfft_no_linked_libraries PRIVATE splitfft_basics)
target_link_libraries(splitfft_core INTERFACE splitfft_no_linked_libraries)

splitfft_list_linked_libraries(${SPLITFFT_GENERATED}/linked_libraries.cpp)
target_sources(rocfft PRIVATE ${SPLITFFT_GENERATED}/linked_libraries.cpp)
