#include "runtime/cpu/constants.h"

#include <cstring>

#include "plan/numbers.h"

namespace splitfft::cpu {

Constants::Constants(Precision precision, Index entries, int lanes)
    : is_double_(precision == Precision::f64),
      lanes_(lanes),
      lines_(divide_up<Index>(entries * entry_bytes(), sizeof(CacheLine))) {}

Constants::Constants(const Table& table) : is_double_(table.precision == Precision::f64) {
    const std::vector<std::byte> bytes = compute_table(table);
    lines_.resize(bytes.size() / sizeof(CacheLine) + 1);
    std::memcpy(lines_.data(), bytes.data(), bytes.size());
}

}  // namespace splitfft::cpu
