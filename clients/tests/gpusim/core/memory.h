// Device memory is host memory that has been registered, so that every access can be checked and counted.
#pragma once

#include <algorithm>
#include <vector>

#include "core/stream.h"

namespace gpusim {

// A generic address carries its space in the top 16 bits.
constexpr u64 shared_aperture = 0x1000ULL << 48, private_aperture = 0x2000ULL << 48;
constexpr u64 aperture_of(u64 address) { return address >> 48 << 48; }

constexpr size_t capacity = size_t{16} << 30;
constexpr u64 line_bytes = 64;

// Only the pointer queries tell these apart.
enum class MemoryKind { device, pinned, managed };

struct Region {
    u64 start = 0;
    size_t size = 0;
    bool in_dram = false;  // code, constants and arguments do not count as traffic
    MemoryKind kind = MemoryKind::device;
    int device = 0;
    std::vector<u8> touched;  // for each line, in this launch: 1 read, 2 written

    bool holds(u64 address, size_t bytes) const { return address - start < size && address - start + bytes <= size; }
};

Region* find_region(u64 address);
void forget_touched_lines();

// Lets kernels read a piece of host memory while this lives.
class Mapping {
  public:
    Mapping(const void* start, size_t size);
    Mapping(const Mapping&) = delete;
    ~Mapping();

  private:
    u64 start_;
};

void* allocate(size_t size, MemoryKind kind, int device);
void release(void* start);
// Pins the program's own memory.
void register_host_memory(const void* start, size_t size, int device);
void unregister_host_memory(const void* start);

void enqueue_copy(void* to, const void* from, size_t size, Stream* stream);
void enqueue_fill(void* to, int value, size_t size, Stream* stream);

// The region that holds all of an access; anything else is a fault, unless memory is unified.
Region& region_for(u64 address, int bytes, bool store);

// The global memory that one wave instruction touches.
class GlobalAccess {
  public:
    GlobalAccess(int bytes, bool store) : bytes_(bytes), store_(store) {}
    GlobalAccess(const GlobalAccess&) = delete;
    ~GlobalAccess() { counters.request_bytes += line_bytes * count_; }

    u8* at(u64 address) {
        if (!region_ || !region_->holds(address, bytes_)) region_ = &region_for(address, bytes_, store_);
        for (u64 line = address / line_bytes; line <= (address + bytes_ - 1) / line_bytes; ++line)
            if (line != latest_) request(line);
        return reinterpret_cast<u8*>(address);
    }

  private:
    void request(u64 line);

    int bytes_;
    bool store_;
    Region* region_ = nullptr;
    std::array<u64, 128> lines_;  // distinct; each of 64 lanes may straddle two
    size_t count_ = 0;
    u64 latest_ = 0, highest_ = 0;
};

}  // namespace gpusim
