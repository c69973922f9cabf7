// The device libraries that this library was linked against. CMake writes the list.
#pragma once

#include <cstddef>
#include <vector>

namespace splitfft {

struct LinkedLibrary {
    const char* target;
    const char* (*image)(std::size_t* bytes);
};

std::vector<LinkedLibrary> linked_libraries();

}  // namespace splitfft
