// Whole cache files: writing, listing, verifying and merging them. Device libraries can be read as well.
#pragma once

#include <string>
#include <vector>

#include "rtc/stored_kernel.h"

namespace splitfft {

// Throws Error if write_store would harm something at that path.
void check_output(const std::string& path);

// The file appears whole or not at all, and the same kernels always give the same bytes. Of equal keys the last stays.
void write_store(const std::string& path, std::vector<StoredKernel> kernels);

void list_store(const std::string& path);

// Every kernel of the file. Throws Error unless all of them, and the file's structure, are sound.
std::vector<StoredKernel> verified_kernels(const std::string& path);

}  // namespace splitfft
