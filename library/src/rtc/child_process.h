// A program that we start, and kill if it is still running when we lose interest.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/file_descriptor.h"

namespace splitfft {

// A file in memory. Unlike a pipe it never fills, and nobody waits for its other end to close.
FileDescriptor memory_file();

class ChildProcess {
  public:
    enum class Group { own, ours };

    // `input` and `output` become its standard streams. Without an `output`, that joins its errors.
    ChildProcess(std::vector<std::string> command, Group group, int input, int output = -1);
    ChildProcess(const ChildProcess&) = delete;
    ~ChildProcess();

    bool is_running();
    // Whether it succeeded.
    bool wait();
    // Stops it, and says how it ended and what it wrote about that.
    std::string last_words();

  private:
    void reap(int options);
    void stop();

    FileDescriptor errors_ = memory_file();
    Group group_;
    pid_t id_ = 0;  // 0 once it has been reaped
    int status_ = 0;
};

}  // namespace splitfft
