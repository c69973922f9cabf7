// Owns a POSIX file descriptor.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "support/error.h"

namespace splitfft {

[[noreturn]] inline void throw_system_error(const std::string& what, int code = errno) {
    throw Error(what + ": " + std::generic_category().message(code));
}

class FileDescriptor {
  public:
    FileDescriptor() = default;
    // Takes what open() or its like returned, and throws `failure` with the reason if that failed.
    FileDescriptor(int number, const std::string& failure) : number_(number) {
        if (number < 0) throw_system_error(failure);
    }
    FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    FileDescriptor& operator=(FileDescriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~FileDescriptor() {
        if (number_ >= 0) close(number_);
    }

    int get() const { return number_; }

    // From the file's start, wherever its position is.
    std::string read(std::size_t most_bytes) const {
        std::string bytes(most_bytes, '\0');
        const ssize_t count = pread(number_, bytes.data(), bytes.size(), 0);
        bytes.resize(count < 0 ? 0 : count);
        return bytes;
    }

  private:
    int number_ = -1;
};

}  // namespace splitfft
