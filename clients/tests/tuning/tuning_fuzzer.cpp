// Any text is either refused with an Error or survives being written and read again.
#include <cstdint>
#include <cstdlib>

#include "support/error.h"
#include "tuning/tuning_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    splitfft::Tuning tuning;
    try {
        tuning = splitfft::parse_tuning({reinterpret_cast<const char*>(bytes), size});
    } catch (const splitfft::Error&) {
        return 0;
    }
    if (splitfft::parse_tuning(splitfft::tuning_text(tuning)) != tuning) std::abort();
    return 0;
}
