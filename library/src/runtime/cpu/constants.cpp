#include "runtime/cpu/constants.h"

#include <algorithm>

#include "support/digest.h"
#include "support/per_process.h"
#include "support/shared_cache.h"

namespace splitfft::cpu {

Constants::Constants(Precision precision, Index entries, int lanes)
    : is_double_(precision == Precision::f64), lanes_(lanes) {
    allocate(entries * entry_bytes());
}

Constants::Constants(const Table& table) : is_double_(table.precision == Precision::f64) {
    const std::vector<std::byte> bytes = compute_table(table);
    allocate(std::ssize(bytes));
    std::ranges::copy(bytes, data_);
}

void Constants::allocate(Index bytes) {
    auto lines = std::make_shared<std::vector<CacheLine>>(bytes / sizeof(CacheLine) + 1);
    data_ = reinterpret_cast<std::byte*>(lines->data());
    lines_ = std::move(lines);
}

void Constants::share() {
    constexpr std::size_t least_lines = 64;  // fewer are not worth the look-up
    if (!lines_ || lines_->size() < least_lines) return;
    const auto key = digest({reinterpret_cast<const char*>(data_), lines_->size() * sizeof(CacheLine)});
    lines_ = per_process<SharedCache<std::string, std::vector<CacheLine>>>().get(key, [&] { return lines_; });
    data_ = reinterpret_cast<std::byte*>(const_cast<CacheLine*>(lines_->data()));
}

}  // namespace splitfft::cpu
