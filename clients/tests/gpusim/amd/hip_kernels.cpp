// HIP's calls for modules and launches, and those that programs compiled as HIP make.
#include "amd/hip.h"
#include "amd/module.h"

using namespace gpusim;
using namespace gpusim::amd;

namespace {

struct Dim3 {
    u32 x, y, z;
};

struct Configuration {
    Dim3 grid, block;
    size_t lds;
    Stream* stream;
};
thread_local Configuration pushed;

struct FatBinary {
    const void* bundle;
    Module* module = nullptr;
};

// The kernel or variable that a host address stands for.
struct Registered {
    FatBinary* binary;
    std::string name;

    Module& module() const;
};
std::map<const void*, Registered>& registry() { return immortal<std::map<const void*, Registered>>(); }

const void* code_object_in(const void* image) {
    constexpr std::string_view magic = "__CLANG_OFFLOAD_BUNDLE__";
    const auto* bytes = static_cast<const char*>(image);
    if (std::strncmp(bytes, magic.data(), magic.size()) != 0) return image;
    struct Entry {
        u64 offset, size, name_length;
    };
    const char* next = bytes + magic.size() + sizeof(u64);
    for (u64 left = read_as<u64>(bytes + magic.size()); left > 0; --left) {
        const auto entry = read_as<Entry>(next);
        const std::string_view name(next + sizeof entry, entry.name_length);
        if (name.find(simulated_arch()) != std::string::npos) return bytes + entry.offset;
        next += sizeof entry + entry.name_length;
    }
    throw Fault("the bundle holds no code for " + simulated_arch());
}

Module* load(const void* image) { return new Module(code_object_in(image), current_device); }

Module& Registered::module() const {
    if (!binary->module) binary->module = load(binary->bundle);
    return *binary->module;
}

// The arguments come one by one, or in `extra`: a tag, their buffer, a tag, the address of its size.
void launch_with(const Kernel& kernel, Dim3 grid, Dim3 block, size_t lds, Stream* stream, void** parameters,
                 void** extra) {
    Launch config{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, u32(lds), {}};
    std::vector<u8>& bytes = config.arguments;
    for (const Argument& argument : kernel.arguments) {
        if (argument.hidden()) continue;
        bytes.resize(argument.offset + argument.size);
        if (parameters) std::memcpy(&bytes[argument.offset], *parameters++, argument.size);
    }
    if (extra) {
        std::ranges::fill(bytes, u8{0xff});
        std::memcpy(bytes.data(), extra[1], std::min(bytes.size(), *static_cast<size_t*>(extra[3])));
    }
    enqueue(stream, [&kernel, config] { launch(kernel, config); });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int hipModuleLoadData(Module** module, const void* image) {
    return attempt(no_binary, [&] { *module = load(image); });
}
GPUSIM_ALIAS(hipModuleLoadDataEx, hipModuleLoadData);
int hipModuleUnload(Module* module) {
    return attempt(invalid_value, [&] { delete module; });
}
int hipModuleGetFunction(Kernel** kernel, Module* module, const char* name) {
    return attempt(not_found, [&] { *kernel = &named(module->kernels, name); });
}
int hipModuleGetGlobal(void** pointer, size_t* size, Module* module, const char* name) {
    return attempt(not_found, [&] {
        *pointer = named(module->symbols, name).data();
        if (size) *size = named(module->symbols, name).size();
    });
}
int hipFuncGetAttribute(int* value, unsigned which, Kernel* kernel) {
    const u32 values[] = {kernel->max_threads, kernel->lds_bytes, 0, kernel->scratch_bytes, kernel->registers};
    return answer(value, which < std::size(values) ? values[which] : 0);
}
int hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel, u32 threads, size_t lds) {
    return answer(blocks, waves_per_cu(*kernel, threads, u32(lds)) / ((threads + kernel->lanes - 1) / kernel->lanes));
}
int hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int, size_t) { return answer(blocks, 1); }
int hipModuleLaunchKernel(Kernel* kernel, u32 gx, u32 gy, u32 gz, u32 bx, u32 by, u32 bz, u32 lds, Stream* stream,
                          void** parameters, void** extra) {
    return attempt(launch_failure, [&] {
        if (kernel->module->device != current_device) throw Fault(kernel->name + ": loaded for another device");
        launch_with(*kernel, {gx, gy, gz}, {bx, by, bz}, lds, stream, parameters, extra);
    });
}

FatBinary* __hipRegisterFatBinary(const void* const* wrapper) { return new FatBinary{wrapper[1]}; }
void __hipUnregisterFatBinary(FatBinary*) {}
void __hipRegisterFunction(FatBinary* binary, const void* host, char*, const char* name) {
    registry()[host] = {binary, name};
}
GPUSIM_ALIAS(__hipRegisterVar, __hipRegisterFunction);
int __hipPushCallConfiguration(Dim3 grid, Dim3 block, size_t lds, Stream* stream) {
    return answer(&pushed, Configuration{grid, block, lds, stream});
}
int __hipPopCallConfiguration(Dim3* grid, Dim3* block, size_t* lds, Stream** stream) {
    *grid = pushed.grid;
    *block = pushed.block;
    *lds = pushed.lds;
    *stream = pushed.stream;
    return success;
}
int hipLaunchKernel(const void* host, Dim3 grid, Dim3 block, void** parameters, size_t lds, Stream* stream) {
    return attempt(launch_failure, [&] {
        const Registered& kernel = registry().at(host);
        launch_with(named(kernel.module().kernels, kernel.name), grid, block, lds, stream, parameters, nullptr);
    });
}
int hipMemcpyFromSymbol(void* to, const void* host, size_t size, size_t offset, int) {
    return attempt(invalid_value, [&] {
        const Registered& variable = registry().at(host);
        std::memcpy(to, named(variable.module().symbols, variable.name).data() + offset, size);
    });
}

}  // extern "C"
#pragma GCC visibility pop
