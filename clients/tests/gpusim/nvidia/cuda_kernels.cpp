// The CUDA driver's calls for modules and launches.
#include "nvidia/cuda.h"

using namespace gpusim;
using namespace gpusim::nvidia;

namespace {

// The arguments come one by one, or in `extra`: a tag, their buffer, a tag, the address of its size.
int launch_with(const Kernel& kernel, Launch config, u32 cluster, Stream* stream, void** parameters, void** extra) {
    return in_context(launch_failed, [&] {
        if (kernel.context != current()) throw Fault(kernel.name + ": loaded in another context");
        for (const auto& [offset, size] : kernel.parameters) {
            config.arguments.resize(offset + size);
            if (parameters) std::memcpy(&config.arguments[offset], *parameters++, size);
        }
        if (extra && *static_cast<size_t*>(extra[3]) < config.arguments.size())
            throw Fault(kernel.name + ": the argument buffer is too small");
        if (extra) std::memcpy(config.arguments.data(), extra[1], config.arguments.size());
        enqueue(stream, [&kernel, config, cluster] { launch(kernel, config, cluster); });
    });
}

struct LaunchConfig {
    struct Attribute {
        int id, padding;
        u32 value[16];
    };
    Extent grid, block;
    u32 shared;
    Stream* stream;
    Attribute* attributes;
    u32 count;
};

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int cuModuleLoadData(Module** module, const char* image) {
    return in_context(no_binary, [&] {
        if (image[0] == 0x7f) throw Fault("a cubin cannot run here: compile through this folder's libnvrtc");
        *module = new Module(image);
        for (auto& [name, kernel] : (*module)->kernels) kernel.context = current();
    });
}
GPUSIM_ALIAS(cuModuleLoadDataEx, cuModuleLoadData);
int cuModuleUnload(Module* module) {
    return in_context(invalid_value, [&] { delete module; });
}
int cuModuleGetFunction(Kernel** kernel, Module* module, const char* name) {
    return in_context(not_found, [&] { *kernel = &named(module->kernels, name); });
}
int cuModuleGetGlobal_v2(void** pointer, size_t* size, Module* module, const char* name) {
    return in_context(not_found, [&] {
        *pointer = named(module->variables, name).data();
        if (size) *size = named(module->variables, name).size();
    });
}
int cuFuncGetAttribute(int* value, unsigned which, Kernel* kernel) {
    const u32 values[] = {kernel->max_threads, kernel->static_shared, 0, kernel->local_bytes};
    return answer(value, which < std::size(values) ? values[which] : 0, ready());
}
int cuFuncSetAttribute(Kernel* kernel, int which, u32 value) {
    constexpr int max_dynamic_shared = 8, non_portable_cluster = 14;
    if (which == max_dynamic_shared && kernel->static_shared + value > shared_limit()) return invalid_value;
    return in_context(invalid_value, [&] {
        if (which == max_dynamic_shared) kernel->dynamic_shared_limit = value;
        if (which == non_portable_cluster) kernel->large_clusters = value != 0;
    });
}
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel, u32 threads, size_t shared) {
    return answer(blocks,
                  std::min(threads_per_sm / threads, blocks_by_shared_memory(kernel->static_shared + u32(shared))),
                  ready());
}
int cuLaunchKernel(Kernel* kernel, u32 gx, u32 gy, u32 gz, u32 bx, u32 by, u32 bz, u32 shared, Stream* stream,
                   void** parameters, void** extra) {
    return launch_with(*kernel, {{gx, gy, gz}, {bx, by, bz}, shared, {}}, kernel->cluster, stream, parameters, extra);
}
int cuLaunchKernelEx(const LaunchConfig* config, Kernel* kernel, void** parameters, void** extra) {
    constexpr int cluster_dimension = 4;
    u32 cluster = kernel->cluster;
    for (u32 i = 0; i < config->count; ++i)
        if (config->attributes[i].id == cluster_dimension) cluster = config->attributes[i].value[0];
    return launch_with(*kernel, {config->grid, config->block, config->shared, {}}, cluster, config->stream, parameters,
                       extra);
}

}  // extern "C"
#pragma GCC visibility pop
