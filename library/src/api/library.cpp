// The entry points for setup, cleanup and the version.
#include <rocfft/rocfft-version.h>

#include <cstring>
#include <mutex>

#include "api/guard.h"
#include "api/trace.h"
#include "runtime/device.h"

using namespace splitfft;

#define QUOTE(token) #token
#define SPELL(macro) QUOTE(macro)

namespace {

std::mutex setup_mutex;
long setups = 0;

}  // namespace

rocfft_status rocfft_setup() {
    return guard(__func__, [] {
        const std::scoped_lock lock(setup_mutex);
        if (setups++ == 0) restart_logs();
        trace("rocfft_setup");
    });
}

rocfft_status rocfft_cleanup() {
    return guard(__func__, [] {
        const std::scoped_lock lock(setup_mutex);
        trace("rocfft_cleanup");
        if (setups == 0) throw Error("rocfft_cleanup was called more often than rocfft_setup.");
        if (--setups == 0) release_idle_resources();
    });
}

rocfft_status rocfft_get_version_string(char* buf, size_t len) {
    return guard(__func__, [&] {
        static constexpr char version[] = SPELL(rocfft_version_major) "." SPELL(rocfft_version_minor) "." SPELL(
            rocfft_version_patch) "." SPELL(rocfft_version_tweak);
        required(buf, "buf", rocfft_status_failure);
        if (len < sizeof version) {
            throw Error(fmt::format("The version needs {} bytes, but the buffer has {}.", sizeof version, len),
                        rocfft_status_invalid_arg_value);
        }
        std::memcpy(buf, version, sizeof version);
    });
}
