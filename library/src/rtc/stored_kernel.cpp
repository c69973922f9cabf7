#include "rtc/stored_kernel.h"

#include <fmt/core.h>
#include <zstd.h>

#include "support/digest.h"
#include "support/error.h"

namespace splitfft {
namespace {

constexpr std::size_t largest_code = std::size_t{64} << 20;

std::string checksum_of(const StoredKernel& kernel) {
    return digest(fmt::format("{}\n{}\n{}\n{}", kernel.target, kernel.name, kernel.key, kernel.packed));
}

}  // namespace

bool StoredKernel::is_intact() const { return checksum == checksum_of(*this); }

std::string StoredKernel::code() const {
    // zstd's marks for an error and for an unknown size are huge numbers.
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (is_intact() && size <= largest_code) {
        std::string code(size, '\0');
        if (ZSTD_decompress(code.data(), size, packed.data(), packed.size()) == size) return code;
    }
    throw Error("the stored kernel is damaged");
}

StoredKernel pack_kernel(const std::string& target, const KernelSource& kernel, const std::string& code,
                         Compression compression) {
    StoredKernel stored{target, kernel.name, kernel.key, "", std::string(ZSTD_compressBound(code.size()), '\0')};
    const std::size_t size = ZSTD_compress(stored.packed.data(), stored.packed.size(), code.data(), code.size(),
                                           static_cast<int>(compression));
    if (ZSTD_isError(size) != 0) throw Error(fmt::format("cannot compress a kernel: {}", ZSTD_getErrorName(size)));
    stored.packed.resize(size);
    stored.checksum = checksum_of(stored);
    return stored;
}

}  // namespace splitfft
