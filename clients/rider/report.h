// What the rider prints. Scripts written for rocfft-bench match these lines.
#pragma once

#include "options.h"

namespace rider {

void print_header(const Options& options);
void print_values(const char* title, const client::HostArray& array);
void print_times(const client::Transform& transform, const std::vector<double>& milliseconds);
void print_verdict(const client::Verdict& verdict);

}  // namespace rider
