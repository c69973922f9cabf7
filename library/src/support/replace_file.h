// Writes a file whole or not at all.
#pragma once

#include <fcntl.h>

#include <cstdio>
#include <string>
#include <string_view>

#include "support/file_descriptor.h"

namespace splitfft {

// Throws `failure` with the reason, and then leaves nothing new behind.
inline void replace_file(const std::string& path, std::string_view bytes, const std::string& failure) {
    const std::string temporary = path + "." + std::to_string(getpid()) + ".partial";
    const FileDescriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), failure);
    for (ssize_t done = 0; !bytes.empty() && (done = write(file.get(), bytes.data(), bytes.size())) > 0;) {
        bytes.remove_prefix(done);
    }
    if (bytes.empty() && fsync(file.get()) == 0 && rename(temporary.c_str(), path.c_str()) == 0) return;
    const int code = errno;
    unlink(temporary.c_str());
    throw_system_error(failure, code);
}

}  // namespace splitfft
