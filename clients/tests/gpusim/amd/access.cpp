// Loads and stores: global, LDS and private memory, each checked and counted.
#include "amd/machine.h"
#include "core/memory.h"

namespace gpusim::amd {
namespace {

enum Variant { stores = 1, signed_load = 2, d16_low = 4, d16_high = 8, two_addresses = 16 };

using Places = std::array<u8*, 64>;

u8* lane_private(Wave& w, int lane, u32 address, int bytes) {
    if (size_t{address} + bytes > w.scratch_per_lane) throw Fault("access past the private segment");
    counters.scratch_bytes += bytes;
    w.scratch.resize(size_t{w.scratch_per_lane} * w.lanes);
    return &w.scratch[size_t{w.scratch_per_lane} * lane + address];
}

void transfer_part_of_word(const Instruction& in, u32& word, u8* place) {
    u32 value = 0;
    if (in.variant & stores) {
        value = in.variant & d16_high ? word >> 16 : word;
        std::memcpy(place, &value, in.bytes);
        return;
    }
    std::memcpy(&value, place, in.bytes);
    if (in.variant & signed_load) value = in.bytes == 1 ? u32(i8(value)) : u32(i16(value));
    word = in.variant & d16_high  ? (word & 0xffff) | value << 16
           : in.variant & d16_low ? (word & 0xffff0000) | u16(value)
                                  : value;
}

// Between the registers from `reg` on and the place that `locate` gives for each active lane.
template <class Locate>
void transfer(Wave& w, const Instruction& in, int reg, const Locate& locate) {
    const u64 active = w.active();
    Places places;
    each_lane(active, [&](int lane) { places[lane] = locate(lane); });
    if (in.bytes < 4) each_lane(active, [&](int lane) { transfer_part_of_word(in, w.v[reg][lane], places[lane]); });
    for (int at = 0; at + 4 <= in.bytes; at += 4) {
        u32* const words = w.v[reg + at / 4].data();
        if (in.variant & stores)
            each_lane(active, [&](int lane) { std::memcpy(places[lane] + at, &words[lane], 4); });
        else
            each_lane(active, [&](int lane) { words[lane] = read_as<u32>(places[lane] + at); });
    }
}

u64 lane_value(const Wave& w, const Operand& op, int lane) {
    if (op.kind != Operand::vector) return 0;
    return w.v[op.reg][lane] | (op.count > 1 ? u64{w.v[op.reg + 1][lane]} << 32 : 0);
}

// global_*, flat_* and scratch_*: `data, address, base` for loads; `address, data, base` for stores.
template <bool Scratch>
void addressed(Wave& w, const Instruction& in) {
    const bool store = in.variant & stores;
    const u64 base = (in.ops.size() > 2 ? scalar_value(w, in.ops[2], true) : 0) + in.offset;
    const Operand& offsets = in.ops[store ? 0 : 1];
    GlobalAccess global(in.bytes, store);
    transfer(w, in, in.ops[store ? 1 : 0].reg, [&](int lane) {
        const u64 address = base + lane_value(w, offsets, lane);
        if (Scratch || aperture_of(address) == private_aperture) return lane_private(w, lane, u32(address), in.bytes);
        if (aperture_of(address) == shared_aperture) return w.lds->access(w.index, u32(address), in.bytes, store);
        return global.at(address);
    });
}

// `[old value,] address, addend, base`
void atomic_add(Wave& w, const Instruction& in) {
    const Operand* op = &in.ops[in.ops.size() - 3];
    each_lane(w.active(), [&](int lane) {
        const u64 address = lane_value(w, op[0], lane) + scalar_value(w, op[2], true) + in.offset;
        region_for(address, 4, true);
        u32& value = *reinterpret_cast<u32*>(address);
        const u32 old = value;
        value += w.v[op[1].reg][lane];
        if (in.ops.size() == 4) w.v[in.ops[0].reg][lane] = old;
    });
}

// `data, offset, resource, scalar offset`. Past the resource's end, stores are dropped and loads give zeros.
void buffered(Wave& w, const Instruction& in) {
    const u32* resource = &w.s[in.ops[2].reg];
    const u64 base = resource[0] | u64{u16(resource[1])} << 32;
    const u32 size = resource[2], scalar_offset = u32(scalar_value(w, in.ops[3], false));
    const bool by_lane = resource[3] >> 23 & 1;
    GlobalAccess global(in.bytes, in.variant & stores);
    std::array<u8, 16> beyond{};
    transfer(w, in, in.ops[0].reg, [&](int lane) {
        const u32 offset = (in.offen ? w.v[in.ops[1].reg][lane] : 0) + in.offset;
        if (by_lane) return lane_private(w, lane, offset + scalar_offset / w.lanes, in.bytes);
        return u64{offset} + in.bytes > size ? beyond.data() : global.at(base + scalar_offset + offset);
    });
}

void scalar_load(Wave& w, const Instruction& in) {
    const Operand& extra = in.ops[2];
    const u64 address =
        scalar_value(w, in.ops[1], true) + (extra.kind == Operand::scalar ? w.s[extra.reg] : extra.value) + in.offset;
    region_for(address, 4, false);  // the compiler widens these, so only the first word must be in range
    std::memcpy(&w.s[in.ops[0].reg], reinterpret_cast<void*>(address & ~3ULL), in.bytes);
}

void lds_access(Wave& w, const Instruction& in) {
    const bool store = in.variant & stores;
    const int wave = w.index, bytes = in.bytes;
    const Plane base = w.v[in.ops[store ? 0 : 1].reg];
    if (store || w.since_lds_store >= 0) w.since_lds_store = store ? 0 : w.since_lds_store + 1;
    for (int part = 0; part < (in.variant & two_addresses ? 2 : 1); ++part) {
        Plane addresses = base;
        for (u32& address : addresses) address += (part ? in.offset1 : in.offset) * in.scale;
        transfer(w, in, store ? in.ops[1 + part].reg : in.ops[0].reg + part * bytes / 4,
                 [&, &lds = *w.lds](int lane) { return lds.access(wave, addresses[lane], bytes, store); });
        count_lds_cycles(addresses.data(), w.lanes, w.active(), bytes);
    }
}

int swizzled_lane(int pattern, int lane) {
    if (pattern & 0x8000) return (lane & ~3) + (pattern >> 2 * (lane & 3) & 3);
    return (lane & 32) + (((lane & pattern & 31) | (pattern >> 5 & 31)) ^ (pattern >> 10 & 31));
}

void lds_shuffle(Wave& w, const Instruction& in) {
    const Plane &selector = w.v[in.ops[1].reg], &data = w.v[in.ops.back().reg];
    const bool swizzles = in.name == "ds_swizzle_b32", pushes = in.name == "ds_permute_b32";
    Plane out{};
    each_lane(w.active(), [&](int lane) {
        const int other = swizzles ? swizzled_lane(in.offset, lane) : int((selector[lane] + in.offset) / 4 % w.lanes);
        if (pushes)
            out[other] = data[lane];
        else
            out[lane] = w.active() >> other & 1 ? data[other] : 0;
    });
    each_lane(w.active(), [&](int lane) { w.v[in.ops[0].reg][lane] = out[lane]; });
    counters.lds_cycles += w.lanes / 32;
}

Handler memory_handler(Instruction& in) {
    const auto has = [&](const std::string& part) { return in.name.find(part) != std::string::npos; };
    if (has("ds_") && (has("permute") || has("swizzle"))) return lds_shuffle;
    if (in.name == "global_atomic_add" || in.name == "global_atomic_add_u32") return atomic_add;
    if (!has("_load_") && !has("_store_")) return nullptr;
    in.bytes = 0;
    for (const int width : {8, 16, 32, 64, 96, 128, 256, 512})
        for (const char* kind : {"_b", "_u", "_i"})
            if (has(kind + std::to_string(width))) in.bytes = width / 8;
    if (in.bytes == 0) return nullptr;
    if (has("_store_")) in.variant |= stores;
    if (has("_i8") || has("_i16")) in.variant |= signed_load;
    if (has("d16")) in.variant |= has("d16_hi") ? d16_high : d16_low;
    if (has("2addr")) {
        in.variant |= two_addresses;
        in.scale = in.bytes * (has("stride64") ? 64 : 1);
    }
    if (in.name.starts_with("s_load")) return scalar_load;
    if (in.name.starts_with("ds_")) return lds_access;
    if (in.name.starts_with("buffer_")) return buffered;
    if (in.name.starts_with("scratch_")) return addressed<true>;
    if (in.name.starts_with("global_") || in.name.starts_with("flat_")) return addressed<false>;
    return nullptr;
}

}  // namespace

bool bind_memory(Instruction& in) {
    in.run = memory_handler(in);
    return in.run != nullptr;
}

}  // namespace gpusim::amd
