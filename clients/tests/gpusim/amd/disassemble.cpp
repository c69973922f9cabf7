// LLVM's disassembler, through its C interface. Tests that launch nothing on an AMD GPU never load it.
#include <dlfcn.h>

#include "amd/module.h"

namespace gpusim::amd {
namespace {

class Disassembler {
  public:
    Disassembler() {
        // By its SONAME, so as to share the copy that a hipRTC in this process may have loaded.
        library_ = dlopen(GPUSIM_LLVM, RTLD_LAZY);
        if (!library_) throw Fault(dlerror());
        for (const char* part : {"TargetInfo", "TargetMC", "Disassembler"})
            function<void()>(std::string("LLVMInitializeAMDGPU") + part)();
        context_ = function<void*(const char*, const char*, void*, int, void*, void*)>("LLVMCreateDisasmCPU")(
            "amdgcn-amd-amdhsa", simulated_arch().c_str(), nullptr, 0, nullptr, nullptr);
        disassemble_ = function<Disassemble>("LLVMDisasmInstruction");
    }

    void describe(Instruction& in, size_t bytes_left) const {
        char text[512];
        in.size = u32(disassemble_(context_, reinterpret_cast<u8*>(in.address), bytes_left, 0, text, sizeof text));
        if (in.size == 0) throw Fault("jump to an address that holds no instruction");
        in.text = text + std::strspn(text, " \t");
        in.text.erase(in.text.find_last_not_of(' ') + 1);
    }

  private:
    using Disassemble = size_t(void* context, u8* bytes, u64 size, u64 pc, char* text, size_t text_size);

    template <class F>
    F* function(const std::string& name) const {
        return reinterpret_cast<F*>(dlsym(library_, name.c_str()));
    }

    void *library_, *context_;
    Disassemble* disassemble_;
};

}  // namespace

void disassemble(Instruction& in, size_t bytes_left) { immortal<Disassembler>().describe(in, bytes_left); }

}  // namespace gpusim::amd
