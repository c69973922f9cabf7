// The entry points for setup, cleanup and the version.
#include <rocfft/rocfft-version.h>

#include <atomic>
#include <cstring>

#include "api/guard.h"
#include "api/trace.h"
#include "runtime/device.h"

using namespace splitfft;

#define QUOTE(token) #token
#define SPELL(macro) QUOTE(macro)

namespace {

std::atomic<long> setups = 0;

}  // namespace

rocfft_status rocfft_setup() {
    return guard(__func__, [] {
        if (setups++ == 0) restart_logs();
        trace("rocfft_setup");
    });
}

rocfft_status rocfft_cleanup() {
    return guard(__func__, [] {
        trace("rocfft_cleanup");
        long before = setups;
        do {
            if (before == 0) throw Error("rocfft_cleanup was called more often than rocfft_setup.");
        } while (!setups.compare_exchange_weak(before, before - 1));
        if (before == 1) release_idle_resources();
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
