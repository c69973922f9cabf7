#include "runtime/cpu/scratch.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <new>

#include "support/error.h"

namespace splitfft::cpu {
namespace {

struct alignas(64) Shelf {
    std::atomic<Scratch::Block*> block = nullptr;
};
std::array<Shelf, 256> shelves;
std::atomic<std::size_t> claims = 0;

// Tries each shelf until one serves. A thread begins where it last succeeded, since that block may still be in its
// cache, but takes any other before it allocates. So there are never more blocks than were in use at once.
template <class Try>
bool try_shelves(const Try& serves) {
    thread_local std::size_t usual = 0;
    for (std::size_t tried = 0; tried < shelves.size(); ++tried, usual = (usual + 1) % shelves.size())
        if (serves(shelves[usual].block)) return true;
    return false;
}

}  // namespace

void* allocate_aligned(std::size_t bytes) {
    // Strided passes touch many pages at once, and huge pages also spread evenly over the cache's sets.
    constexpr std::size_t huge_page = std::size_t{2} << 20, cache_line_pair = 128;
    void* memory = nullptr;
    if (posix_memalign(&memory, bytes >= huge_page ? huge_page : cache_line_pair, bytes) != 0)
        throw Error(fmt::format("The host could not allocate {} bytes.", bytes));
    if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

Scratch::Scratch() { ++claims; }

Scratch::~Scratch() {
    if (--claims > 0) return;
    for (Shelf& shelf : shelves) std::free(shelf.block.exchange(nullptr));
}

Scratch::Block* Scratch::take(std::size_t bytes) {
    Block* block = nullptr;
    try_shelves([&](auto& shelf) { return shelf != nullptr && (block = shelf.exchange(nullptr)) != nullptr; });
    if (block != nullptr && block->bytes >= bytes) return block;
    std::free(block);
    return new (allocate_aligned(sizeof(Block) + bytes)) Block{bytes};
}

void Scratch::keep(Block* block) {
    const auto takes_it = [&](auto& shelf) {
        Block* none = nullptr;
        return shelf.compare_exchange_strong(none, block);
    };
    if (!try_shelves(takes_it)) std::free(block);
}

}  // namespace splitfft::cpu
