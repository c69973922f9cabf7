// Memory for tiles and chunks, kept between executions and shared by all the plans that are alive.
#pragma once

#include <cstddef>
#include <memory>

namespace splitfft::cpu {

// Aligned to a cache line at least. Free it with std::free.
void* allocate_aligned(std::size_t bytes);

// A claim on that memory, which is freed with the last claim. It takes no lock, so neither a fork nor a callback that
// runs another transform can make it wait.
class Scratch {
  public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    // Calls body(std::byte*).
    template <class Body>
    void lend(std::size_t bytes, const Body& body) const {
        const std::unique_ptr<Block, void (*)(Block*)> block(take(bytes), keep);
        body(reinterpret_cast<std::byte*>(block.get() + 1));
    }

    struct alignas(128) Block {
        std::size_t bytes;  // that follow
    };

  private:
    static Block* take(std::size_t bytes);
    static void keep(Block* block);
};

}  // namespace splitfft::cpu
