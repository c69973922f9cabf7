// Makes a device current for a while.
#pragma once

#include <rocfft/rocfft.hpp>

namespace splitfft::hipfft {

class CurrentDevice {
  public:
    explicit CurrentDevice(int device) : device_(device) {
        rocfft::check(rocfft_ext_get_device(&callers_));
        if (callers_ != device_) rocfft::check(rocfft_ext_set_device(device_));
    }
    CurrentDevice(const CurrentDevice&) = delete;
    ~CurrentDevice() {
        if (callers_ != device_) rocfft_ext_set_device(callers_);
    }

  private:
    int device_, callers_ = 0;
};

}  // namespace splitfft::hipfft
