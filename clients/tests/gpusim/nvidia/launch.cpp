// Runs a kernel, one cluster of blocks at a time, stepping the warps from barrier to barrier.
#include <span>
#include <utility>

#include "nvidia/machine.h"

namespace gpusim::nvidia {
namespace {

constexpr Rates h100{3.0e12, 132 * 1.755e9, 128, 4};
constexpr u32 reserved_shared = 1024;  // for each block
constexpr u32 nowhere = ~0U;

void set_special(Warp& w, std::string_view first_name, std::initializer_list<u32> values) {
    auto next = w.registers.begin() + (std::ranges::find(special_registers, first_name) - special_registers);
    for (const u32 value : values) next++->fill(value);
}

// Sets what is the same in every cluster, and returns the lanes that hold a thread.
u32 prepare_warp(Warp& w, const Launch& launch, u32 cluster, u32 first_thread) {
    const Extent &block = launch.block, &grid = launch.grid;
    const u32 rank = w.rank;
    set_special(w, "%ntid.x", {block[0], block[1], block[2], grid[0], grid[1], grid[2]});
    set_special(w, "%cluster_ctarank", {rank, rank, cluster, grid[0] / cluster});
    u32 present = 0;
    for (u32 lane = 0; lane < warp_lanes && first_thread + lane < launch.threads(); ++lane) {
        const auto [x, y, z] = unflatten(first_thread + lane, block);
        for (size_t next = 0; const u32 value : {x, y, z, lane}) w.registers[next++][lane] = value;
        present |= 1U << lane;
    }
    return present;
}

u32 passing_guard(const Warp& w, const Operand& guard, u32 lanes) {
    if (guard.kind == Operand::constant) return lanes;
    u32 set = 0;
    for (int lane = warp_lanes - 1; lane >= 0; --lane) set = set * 2 + (w.registers[guard.index][lane] & 1);
    return lanes & (guard.negated ? ~set : set);
}

// Runs lanes that are all at `pc` until some of them branch or wait, or they reach `meeting`.
void run_together(Warp& w, const Kernel& kernel, u32 together, u32 pc, u32 meeting) {
    for (bool stop = false; !stop;) {
        const Instruction& in = kernel.code[pc++];
        const u32 lanes = passing_guard(w, in.guard, together);
        stop = pc == meeting || (lanes && in.opcode->flow != Opcode::onward);
        if (stop) each_lane(together, [&](int lane) { w.pc[lane] = pc; });
        counters.alu_instructions += in.opcode->cost;
        try {
            if (lanes) in.opcode->run(w, in, lanes);
        } catch (const std::exception& fault) {
            throw Fault(kernel.name + ": `" + std::string(in.text) + "`: " + fault.what());
        }
    }
}

// Lanes that have diverged meet again because the one furthest behind always goes first.
void run_to_barrier(Warp& w, const Kernel& kernel) {
    while (w.running) {
        u32 first = nowhere, second = nowhere, together = 0;
        each_lane(w.running, [&](int lane) { first = std::min(first, w.pc[lane]); });
        each_lane(w.running, [&](int lane) {
            if (w.pc[lane] == first)
                together |= 1U << lane;
            else
                second = std::min(second, w.pc[lane]);
        });
        run_together(w, kernel, together, first, second);
    }
}

bool release(std::span<Warp> warps, u32 Warp::* barrier) {
    bool any = false;
    for (Warp& w : warps) {
        any |= w.*barrier != 0;
        w.running |= std::exchange(w.*barrier, 0);
    }
    return any;
}

void run_cluster(std::vector<Warp>& warps, std::vector<Lds>& shared, const Kernel& kernel) {
    const size_t per_block = warps.size() / shared.size();
    do {
        for (size_t rank = 0; rank < shared.size(); ++rank) {
            const std::span block(&warps[rank * per_block], per_block);
            for (;; shared[rank].pass_barrier()) {
                for (Warp& w : block) run_to_barrier(w, kernel);
                if (!release(block, &Warp::at_block_barrier)) break;
            }
        }
        for (Lds& one : shared) one.pass_barrier();
    } while (release(warps, &Warp::at_cluster_barrier));
}

void run_grid(const Kernel& kernel, Launch& launch, u32 cluster, u32 warps_per_block) {
    std::vector<Lds> shared(cluster, Lds(kernel.static_shared + launch.dynamic_lds));
    std::vector<Warp> warps(size_t{cluster} * warps_per_block);
    std::vector<u32> present;
    for (Warp& w : warps) {
        w.index = int(&w - warps.data());
        w.rank = w.index / int(warps_per_block);
        w.shared = &shared;
        w.launch = &launch;
        w.registers.resize(kernel.registers);
        w.local.resize(size_t{kernel.local_bytes} * warp_lanes);
        present.push_back(prepare_warp(w, launch, cluster, w.index % warps_per_block * warp_lanes));
    }
    for (const Extent& id : workgroup_order({launch.grid[0] / cluster, launch.grid[1], launch.grid[2]})) {
        for (Lds& one : shared) one.poison();
        for (Warp& w : warps) {
            set_special(w, "%ctaid.x", {id[0] * cluster + w.rank, id[1], id[2], id[0]});
            w.pc = {};
            w.running = present[w.index];
        }
        run_cluster(warps, shared, kernel);
    }
}

}  // namespace

u32 shared_limit() {
    const int sm = std::atoi(simulated_arch().c_str() + std::strlen("sm_"));
    return 1024 * (sm == 75 ? 64 : sm == 80 ? 163 : sm == 90 || sm == 100 ? 227 : 99);
}

u32 blocks_by_shared_memory(u32 bytes) { return (shared_limit() + reserved_shared) / (bytes + reserved_shared); }

void launch(const Kernel& kernel, Launch config, u32 cluster) {
    const u32 threads = config.threads(), warps = (threads + warp_lanes - 1) / warp_lanes;
    const auto require = [&](bool holds, const char* rule) {
        if (!holds) throw Fault(kernel.name + ": " + rule);
    };
    require(threads && threads <= kernel.max_threads && config.block[2] <= 64, "block size outside its launch bounds");
    require(config.grid[0] - 1 < INT32_MAX && config.grid[1] - 1 < 65535 && config.grid[2] - 1 < 65535,
            "grid size out of range");
    require(config.dynamic_lds <= kernel.dynamic_shared_limit,
            "more shared memory than cuFuncSetAttribute has allowed (48 KiB by default)");
    require(cluster <= (kernel.large_clusters ? 16 : 8) && config.grid[0] % cluster == 0, "cluster size not allowed");

    const Mapping arguments(config.arguments.data(), config.arguments.size());
    const u32 shared = kernel.static_shared + config.dynamic_lds;
    const u32 blocks = std::min({32U, 64 / warps, blocks_by_shared_memory(shared)});
    counters.spill_bytes += kernel.spill_bytes;
    model_launch(kernel.name, config, {shared, kernel.machine_registers, blocks * warps}, h100,
                 [&] { run_grid(kernel, config, cluster, warps); });
}

}  // namespace gpusim::nvidia
