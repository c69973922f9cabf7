#include "api/guard.h"

#include <fmt/core.h>
#include <rocfft/rocfft-ext.h>

#include <array>
#include <cstdio>
#include <new>

#include "support/log.h"

namespace splitfft {
namespace {

// An array needs no destructor, so calls still work while their thread ends. It has room for a compiler's first errors.
thread_local std::array<char, 4096> last_error;

rocfft_status record(const char* function, const char* sentence, rocfft_status status) {
    std::snprintf(last_error.data(), last_error.size(), "%s,error,%s", function, sentence);
    log_line(Channel::trace, last_error.data());
    std::snprintf(last_error.data(), last_error.size(), "%s", sentence);
    return status;
}

}  // namespace

rocfft_status record_current_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return record(function, error.what(), error.status());
    } catch (const std::bad_alloc&) {
        return record(function, "The host is out of memory.", rocfft_status_failure);
    } catch (const std::exception& error) {
        return record(function, error.what(), rocfft_status_failure);
    } catch (...) {
        return record(function, "An exception of unknown type was thrown.", rocfft_status_failure);
    }
}

void throw_null(const char* name, rocfft_status status) {
    throw Error(fmt::format("The argument '{}' is null.", name), status);
}

void throw_unknown(const char* what, int value) {
    throw Error(fmt::format("There is no {} with the number {}.", what, value), rocfft_status_invalid_arg_value);
}

}  // namespace splitfft

const char* rocfft_ext_last_error() { return splitfft::last_error.data(); }
