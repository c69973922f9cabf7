// One element of a buffer at a time, through the caller's callback if there is one.
#pragma once

#include "device/complex.h"
#include "runtime/device.h"

namespace splitfft::cpu {

// A real element is the real part.
Complex<double> load_element(const Port& port, void* buffer, Index offset, const Callback& callback);
void store_element(const Port& port, void* buffer, Index offset, Complex<double> value, const Callback& callback);

}  // namespace splitfft::cpu
