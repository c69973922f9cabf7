#include "runtime/gpu/driver.h"

#include <fmt/core.h>

namespace splitfft {

void Driver::fail(const char* function, int status) const {
    const std::string description = describe_failure(status);
    const std::string cause = status == status_out_of_memory ? "the GPU is out of memory" : description;
    throw DriverError(fmt::format("{} failed: {} (status {})", function, cause, status), status);
}

int Driver::attribute(int which, int ordinal) const {
    int value = 0;
    device_attribute(&value, which, ordinal);
    return value;
}

int Driver::version_number() const {
    int number = 0;
    version(&number);
    return number;
}

}  // namespace splitfft
