// A loaded code object and its kernels.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_map>

#include "amd/machine.h"
#include "core/launch.h"
#include "core/memory.h"

namespace gpusim::amd {

struct Argument {
    std::string kind;
    u32 offset = 0, size = 0;

    bool hidden() const { return kind.starts_with("hidden_"); }
};

class Module;
struct Kernel {
    const Module* module = nullptr;
    std::string name;
    const u8* descriptor = nullptr;
    std::vector<Argument> arguments;
    u32 lanes = 64, max_threads = 0, registers = 0, lds_bytes = 0, scratch_bytes = 0, argument_bytes = 0;
};

struct Metadata {
    std::string arch;
    std::vector<Kernel> kernels;
};
// From the MessagePack of a code object's note.
Metadata read_metadata(std::span<const u8> note);

// Gives an instruction its text and size, from its address.
void disassemble(Instruction& in, size_t bytes_left);

class Module {
  public:
    Module(const void* image, int device);
    Module(const Module&) = delete;
    ~Module();

    // Each is decoded when it is first reached, so code that never runs costs nothing.
    Instruction* find_instruction(u64 address);

    const int device;
    std::map<std::string, Kernel> kernels;
    std::map<std::string, std::span<u8>> symbols;

  private:
    void link(const std::vector<u8>& file);

    struct alignas(4096) Page {
        u8 bytes[4096];
    };
    std::vector<Page> pages_;
    u8* base_ = nullptr;
    std::optional<Mapping> mapping_;
    std::unordered_map<u64, Instruction> code_;
};

void launch(const Kernel& kernel, Launch config);
u32 waves_per_cu(const Kernel& kernel, u32 threads, u32 dynamic_lds);

}  // namespace gpusim::amd
