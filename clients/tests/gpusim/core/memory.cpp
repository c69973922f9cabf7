#include "core/memory.h"

#include <sys/mman.h>

#include <cinttypes>
#include <cstdio>
#include <map>

namespace gpusim {
namespace {

// Larger allocations stay untouched, so that sparse ones cost no host memory.
constexpr size_t guard_bytes = 4096, largest_poisoned = size_t{256} << 20;

std::map<u64, Region>& regions() { return immortal<std::map<u64, Region>>(); }

void require_within_allocation(const void* pointer, size_t size) {
    const Region* region = find_region(u64(pointer));
    if (region && !region->holds(u64(pointer), size)) throw Fault("a copy runs past its device allocation");
}

}  // namespace

Region* find_region(u64 address) {
    auto after = regions().upper_bound(address);
    if (after == regions().begin()) return nullptr;
    Region& region = (--after)->second;
    return region.holds(address, 1) ? &region : nullptr;
}

void forget_touched_lines() {
    for (auto& [start, region] : regions()) region.touched.clear();
}

Mapping::Mapping(const void* start, size_t size) : start_(u64(start)) { regions()[start_] = {start_, size}; }

Mapping::~Mapping() { regions().erase(start_); }

void* allocate(size_t size, MemoryKind kind, int device) {
    if (size == 0) return nullptr;
    require_no_capture_unless_relaxed();
    maybe_fail();
    if (size > capacity - counters.device_bytes) throw Fault("out of device memory");
    void* start =
        mmap(nullptr, size + guard_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) throw Fault("out of host memory");
    if (size <= largest_poisoned) std::memset(start, 0xff, size);  // NaN in every precision
    regions()[u64(start)] = {u64(start), size, true, kind, device};
    counters.device_bytes += size;
    return start;
}

void release(void* start) {
    if (!start) return;
    require_no_capture_unless_relaxed();
    const auto found = regions().find(u64(start));
    if (found == regions().end() || !found->second.in_dram) throw Fault("free of something that is not an allocation");
    counters.device_bytes -= found->second.size;
    munmap(start, found->second.size + guard_bytes);
    regions().erase(found);
}

void register_host_memory(const void* start, size_t size, int device) {
    regions()[u64(start)] = {u64(start), size, false, MemoryKind::pinned, device};
}

void unregister_host_memory(const void* start) { regions().erase(u64(start)); }

void enqueue_copy(void* to, const void* from, size_t size, Stream* stream) {
    require_within_allocation(to, size);
    require_within_allocation(from, size);
    enqueue(stream, [=] { std::memmove(to, from, size); });
}

void enqueue_fill(void* to, int value, size_t size, Stream* stream) {
    require_within_allocation(to, size);
    enqueue(stream, [=] { std::memset(to, value, size); });
}

Region& region_for(u64 address, int bytes, bool store) {
    Region* region = find_region(address);
    if (region && region->holds(address, bytes)) return *region;
    static auto* const all_memory = new Region{0, SIZE_MAX};
    if (!region && has_unified_memory()) return *all_memory;
    char message[80];
    std::snprintf(message, sizeof message, "%s 0x%" PRIx64 ", outside every device allocation",
                  store ? "store to" : "load from", address);
    throw Fault(message);
}

void GlobalAccess::request(u64 line) {
    latest_ = line;
    // Lanes mostly go upwards, and then nothing need be searched.
    if (line <= highest_ && std::count(lines_.data(), lines_.data() + count_, line)) return;
    highest_ = std::max(highest_, line);
    lines_[count_++] = line;
    if (!region_->in_dram) return;
    if (region_->touched.empty()) region_->touched.resize(region_->size / line_bytes + 2);
    u8& touched = region_->touched[line - region_->start / line_bytes];
    const u8 how = store_ ? 2 : 1;
    if (!(touched & how)) counters.dram_bytes += line_bytes;
    touched |= how;
}

}  // namespace gpusim
