// Reads arbitrary bytes as rocfft_cache_deserialize and the device-library reader do.
#include <cstdint>
#include <cstdlib>

#include "rtc/kernel_store.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace splitfft;
    try {
        const auto store = KernelStore::view({reinterpret_cast<const char*>(data), size}, "the input");
        const std::vector<StoredKernel> kernels = store->all();
        const auto copy = KernelStore::in_memory();
        copy->add(kernels);
        for (const StoredKernel& kernel : kernels) {
            if (copy->named(kernel.target, kernel.name).empty()) std::abort();
            for (const StoredKernel& version : store->named(kernel.target, kernel.name)) version.code();
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
