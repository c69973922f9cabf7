// Runs a kernel: sets up each wave as the hardware does, and steps the waves from barrier to barrier.
#include <utility>

#include "amd/module.h"

namespace gpusim::amd {
namespace {

constexpr Rates mi250x_die{1.3e12, 110 * 1.7e9, 64, 1};
constexpr u32 lds_per_cu = 65536;
constexpr u32 callback_stack_bytes = 1024;

struct Descriptor {
    u32 lds, scratch, kernarg, reserved0;
    i64 entry;
    u32 reserved1[5], rsrc3, rsrc1, rsrc2;
    u16 properties;  // which of the following the kernel wants in its first scalar registers
};
enum Property { scratch_resource = 1, packet_address = 2, queue_address = 4, arguments_address = 8 };

struct DispatchPacket {
    u16 header, setup, block[3], reserved;
    u32 grid[3], rest[10];
};

bool unified_registers() { return simulated_arch() == "gfx90a" || simulated_arch().starts_with("gfx94"); }

void fill_hidden_arguments(const Kernel& kernel, Launch& launch) {
    launch.arguments.resize(kernel.argument_bytes + 64);  // the compiler widens scalar loads
    for (const Argument& argument : kernel.arguments) {
        if (!argument.hidden()) continue;
        const int axis = argument.kind.back() - 'x';
        const u64 value = argument.kind.starts_with("hidden_block_count")  ? launch.grid[axis]
                          : argument.kind.starts_with("hidden_group_size") ? launch.block[axis]
                          : argument.kind == "hidden_grid_dims"            ? 3
                          : argument.kind == "hidden_dynamic_lds_size"     ? launch.dynamic_lds
                                                                           : 0;
        std::memcpy(&launch.arguments[argument.offset], &value, std::min<u32>(argument.size, sizeof value));
    }
}

void set_scalar_registers(Wave& w, const Descriptor& descriptor, const Launch& launch, const DispatchPacket& packet,
                          const Extent& group) {
    std::ranges::fill(w.s, 0);
    u32* next = w.s;
    const auto pass = [&](Property property, u64 value) {
        if (!(descriptor.properties & property)) return;
        *next++ = u32(value);
        *next++ = u32(value >> 32);
    };
    pass(scratch_resource, 0);
    pass(scratch_resource, u64{1} << (32 + 23));  // addressed by lane
    pass(packet_address, u64(&packet));
    pass(queue_address, 0);
    pass(arguments_address, u64(launch.arguments.data()));
    next = w.s + (descriptor.rsrc2 >> 1 & 31);
    for (int axis = 0; axis < 3; ++axis)
        if (descriptor.rsrc2 >> (7 + axis) & 1) *next++ = group[axis];
}

// The first vector registers of a wave, which are the same in every workgroup.
struct ThreadIds {
    std::array<Plane, 3> planes{};
    u64 active = 0;
};

ThreadIds thread_ids(const Wave& w, const Launch& launch) {
    const bool packed = unified_registers() || simulated_arch().starts_with("gfx11");
    ThreadIds ids;
    for (u32 lane = 0, thread = w.index * w.lanes; lane < u32(w.lanes) && thread < launch.threads(); ++lane, ++thread) {
        const Extent id = unflatten(thread, launch.block);
        for (int axis = 0; axis < 3; ++axis)
            ids.planes[packed ? 0 : axis][lane] |= id[axis] << (packed ? 10 * axis : 0);
        ids.active |= 1ULL << lane;
    }
    return ids;
}

// Both halves read their sources before either writes.
void run_pair(Wave& w, const Instruction& in) {
    Plane& first_result = w.v[in.ops[0].reg];
    Plane kept = first_result;
    in.run(w, in);
    std::swap(kept, first_result);
    in.dual->run(w, *in.dual);
    first_result = kept;
}

void run_to_barrier(Wave& w, const Kernel& kernel) {
    while (w.state == Wave::running) {
        Instruction& in = *w.next;
        try {
            counters.alu_instructions += in.cost;
            in.dual ? run_pair(w, in) : in.run(w, in);
            if (w.jump) {
                w.next = std::exchange(w.jump, nullptr);
            } else if (w.state != Wave::done) {
                if (!in.following) in.following = instruction_at(in.address + in.size);
                w.next = in.following;
            }
        } catch (const Fault& fault) {
            throw Fault(kernel.name + ": `" + in.text + "`: " + fault.what());
        }
    }
}

void run_workgroup(std::vector<Wave>& waves, Lds& lds, const Kernel& kernel) {
    for (bool waiting = true; waiting; lds.pass_barrier()) {
        waiting = false;
        for (Wave& w : waves) {
            run_to_barrier(w, kernel);
            if (w.state != Wave::at_barrier) continue;
            w.state = Wave::running;
            waiting = true;
        }
    }
}

void run_grid(const Kernel& kernel, const Launch& launch, const DispatchPacket& packet) {
    const auto descriptor = read_as<Descriptor>(kernel.descriptor);
    Instruction* const entry = instruction_at(u64(kernel.descriptor) + descriptor.entry);
    Lds lds(kernel.lds_bytes + launch.dynamic_lds);
    std::vector<Wave> waves((launch.threads() + kernel.lanes - 1) / kernel.lanes);
    // Kept from launch to launch: clearing them would take longer than a small kernel does.
    struct alignas(64) RegisterFile {
        std::array<Plane, vector_registers + 1> planes;  // the odd one keeps the waves apart in the host's cache
    };
    auto& files = immortal<std::vector<RegisterFile>>();
    files.resize(std::max(files.size(), waves.size()));
    std::vector<ThreadIds> ids;
    for (Wave& w : waves) {
        w.lanes = int(kernel.lanes);
        w.index = int(&w - waves.data());
        w.lds = &lds;
        w.v = files[w.index].planes.data();
        w.scratch_per_lane = kernel.scratch_bytes + callback_stack_bytes;
        ids.push_back(thread_ids(w, launch));
    }
    for (const Extent& group : workgroup_order(launch.grid)) {
        lds.poison();
        for (Wave& w : waves) {
            set_scalar_registers(w, descriptor, launch, packet, group);
            std::ranges::copy(ids[w.index].planes, w.v);
            w.set_mask(exec, ids[w.index].active);
            w.next = entry;
            w.state = Wave::running;
            w.since_lds_store = -1;
        }
        run_workgroup(waves, lds, kernel);
    }
}

}  // namespace

u32 waves_per_cu(const Kernel& kernel, u32 threads, u32 dynamic_lds) {
    const u32 waves = (threads + kernel.lanes - 1) / kernel.lanes;
    const u32 registers = (std::max(kernel.registers, 1U) + 7) / 8 * 8;
    const u32 by_registers = kernel.lanes == 32 ? 2 * std::min(16U, 1536 / registers)
                                                : 4 * std::min(8U, (unified_registers() ? 512 : 256) / registers);
    const u32 groups_by_lds = lds_per_cu / std::max(kernel.lds_bytes + dynamic_lds, 1U);
    return std::min(std::max(by_registers / waves, 1U), groups_by_lds) * waves;
}

void launch(const Kernel& kernel, Launch config) {
    const u32 threads = config.threads(), lds = kernel.lds_bytes + config.dynamic_lds;
    if (threads == 0 || threads > kernel.max_threads)
        throw Fault(kernel.name + ": block size outside its launch bounds");
    if (lds > lds_per_cu) throw Fault(kernel.name + ": more than 64 KiB of LDS");
    DispatchPacket packet{};
    for (int axis = 0; axis < 3; ++axis) {
        const u64 extent = u64{config.grid[axis]} * config.block[axis];
        if (extent == 0 || extent >> 32) throw Fault(kernel.name + ": a grid axis must hold 1 to 2^32-1 threads");
        packet.block[axis] = u16(config.block[axis]);
        packet.grid[axis] = u32(extent);
    }
    fill_hidden_arguments(kernel, config);
    const Mapping packet_mapping(&packet, sizeof packet), arguments(config.arguments.data(), config.arguments.size());
    model_launch(kernel.name, config, {lds, kernel.registers, waves_per_cu(kernel, threads, config.dynamic_lds)},
                 mi250x_die, [&] { run_grid(kernel, config, packet); });
}

}  // namespace gpusim::amd
