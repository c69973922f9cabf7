// The library's one exception. The C entry points turn it into a status and rocfft_ext_last_error().
#pragma once

#include <rocfft/rocfft.h>

#include <stdexcept>
#include <string>

namespace splitfft {

class Error : public std::runtime_error {
  public:
    explicit Error(const std::string& sentence, rocfft_status status = rocfft_status_failure)
        : std::runtime_error(sentence), status_(status) {}
    rocfft_status status() const { return status_; }

  private:
    rocfft_status status_;
};

}  // namespace splitfft
