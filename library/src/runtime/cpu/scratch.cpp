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
std::atomic<std::size_t> claims = 0, threads_seen = 0;

// A thread finds the block that it used last, which may still be in its cache.
Shelf& own_shelf() {
    thread_local const std::size_t number = threads_seen++;
    return shelves[number % shelves.size()];
}

}  // namespace

void* allocate_aligned(std::size_t bytes) {
    // Strided passes touch many pages at once, and huge pages also spread evenly over the cache's sets.
    constexpr std::size_t huge_page = std::size_t{2} << 20, cache_line_pair = 128;
    void* memory = nullptr;
    if (posix_memalign(&memory, bytes >= huge_page ? huge_page : cache_line_pair, bytes) != 0)
        throw Error(fmt::format("The host could not allocate {} bytes.", bytes));
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

Scratch::Scratch() { ++claims; }

Scratch::~Scratch() {
    if (--claims > 0) return;
    for (Shelf& shelf : shelves) std::free(shelf.block.exchange(nullptr));
}

Scratch::Block* Scratch::take(std::size_t bytes) {
    Block* block = own_shelf().block.exchange(nullptr);
    if (block != nullptr && block->bytes >= bytes) return block;
    std::free(block);
    return new (allocate_aligned(sizeof(Block) + bytes)) Block{bytes};
}

void Scratch::keep(Block* block) { std::free(own_shelf().block.exchange(block)); }

}  // namespace splitfft::cpu
