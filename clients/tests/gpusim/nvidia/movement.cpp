// PTX's instructions that cost no arithmetic: moves, memory accesses, shuffles and control flow.
#include "nvidia/lanes.h"

namespace gpusim::nvidia {
namespace {

const Operand& element(const Operand& op, int i) { return op.kind == Operand::list ? op.parts[i] : op; }
const Operand& element(Operand&& temporary, int i) = delete;
int elements(const Operand& op) { return std::max(1, int(op.parts.size())); }

// Either side may be a list of narrower parts.
void move(Warp& w, const Instruction& in, u32 lanes) {
    const int from = elements(in.ops[1]), to = elements(in.ops[0]), width = in.opcode->types[0].bits;
    Register whole{};
    for (int i = 0; i < from; ++i) {
        const Source part(w, element(in.ops[1], i));
        const u64 mask = low_bits(~0ULL, width / from);
        for (int lane = 0; lane < warp_lanes; ++lane) whole[lane] |= (part[lane] & mask) << i * width / from;
    }
    for (int i = 0; i < to; ++i) {
        const u64 mask = low_bits(~0ULL, width / to);
        write_each(w, element(in.ops[0], i), lanes, [&](int lane) { return whole[lane] >> i * width / to & mask; });
    }
}

void convert_address(Warp& w, const Instruction& in, u32 lanes) {
    const Space space = in.opcode->space;
    const u64 base = space == Space::shared      ? shared_aperture
                     : space == Space::local     ? private_aperture
                     : space == Space::parameter ? u64(w.launch->arguments.data())
                                                 : 0;
    const u64 change = in.opcode->has("to") ? -base : base;
    const Source address(w, in.ops[1]);
    write_each(w, in.ops[0], lanes, [&](int lane) { return address[lane] + change; });
}

// The memory that one warp instruction touches.
class Access {
  public:
    Access(Warp& w, Space space, int bytes, bool store)
        : w_(w), space_(space), bytes_(bytes), store_(store), global_(bytes, store) {}
    ~Access() {
        if (shared_lanes_) count_lds_cycles(shared_addresses_.data(), warp_lanes, shared_lanes_, bytes_);
    }

    [[gnu::always_inline]] u8* at(u64 address, int lane) {
        if (address & (bytes_ - 1)) throw Fault("misaligned address");
        if (space_ == Space::parameter) return &w_.launch->arguments.at(address);
        if (space_ == Space::local || aperture_of(address) == private_aperture) return local(u32(address), lane);
        if (space_ == Space::shared || aperture_of(address) == shared_aperture) return shared(u32(address), lane);
        return global_.at(address);
    }

  private:
    u8* local(u32 address, int lane) {
        const size_t per_lane = w_.local.size() / warp_lanes;
        if (size_t{address} + bytes_ > per_lane) throw Fault("access past the thread's local memory");
        counters.scratch_bytes += bytes_;
        return &w_.local[per_lane * lane + address];
    }

    [[gnu::always_inline]] u8* shared(u32 address, int lane) {
        const u32 rank = address >> rank_shift, offset = u32(low_bits(address, rank_shift));
        std::vector<Lds>& blocks = *w_.shared;
        if (rank > blocks.size() || offset + bytes_ > blocks[0].size())
            throw Fault("access past the block's shared memory");
        shared_addresses_[lane] = offset;
        shared_lanes_ |= 1U << lane;
        return blocks[rank ? rank - 1 : w_.rank].access(w_.index, offset, bytes_, store_);
    }

    Warp& w_;
    const Space space_;
    const int bytes_;
    const bool store_;
    GlobalAccess global_;
    std::array<u32, warp_lanes> shared_addresses_{};
    u32 shared_lanes_ = 0;
};

// Of elements of type T, which a load extends as T is signed or not.
template <bool Store, class T>
void transfer(Warp& w, const Instruction& in, u32 lanes) {
    const Operand& data = in.ops[Store ? 1 : 0];
    const Source addresses(w, in.ops[Store ? 0 : 1]);
    Access access(w, in.opcode->space, int(sizeof(T)) * elements(data), Store);
    std::array<u8*, warp_lanes> places;
    each_lane(lanes, [&](int lane) { places[lane] = access.at(addresses[lane], lane); });
    for (int i = 0; i < elements(data); ++i) {
        if constexpr (Store) {
            const Source values(w, element(data, i));
            each_lane(lanes, [&](int lane) {
                const auto value = T(values[lane]);
                std::memcpy(places[lane] + i * sizeof value, &value, sizeof value);
            });
        } else {
            Register& values = w.registers[element(data, i).index];
            each_lane(lanes, [&](int lane) { values[lane] = u64(read_as<T>(places[lane] + i * sizeof(T))); });
        }
    }
}

template <bool Store>
Handler transfer_of(Type type) {
    const bool extends_sign = !Store && type.kind == 's';
    switch (type.bits) {
        case 8:
            return extends_sign ? transfer<false, i8> : transfer<Store, u8>;
        case 16:
            return extends_sign ? transfer<false, i16> : transfer<Store, u16>;
        case 32:
            return extends_sign ? transfer<false, i32> : transfer<Store, u32>;
        case 64:
            return transfer<Store, u64>;
        default:
            return nullptr;
    }
}

// cp.async completes at once here, so a missing wait goes unseen.
void copy_to_shared(Warp& w, const Instruction& in, u32 lanes) {
    const int bytes = int(in.ops[2].value);
    const bool has_source_size = in.ops.size() > 3 && !in.opcode->has("L2::cache_hint");
    Access shared(w, Space::shared, bytes, true), global(w, Space::global, bytes, false);
    each_lane(lanes, [&](int lane) {
        const u64 valid = has_source_size ? w.read(in.ops[3], lane) : bytes;
        void* to = std::memset(shared.at(w.read(in.ops[0], lane), lane), 0, bytes);
        if (valid) std::memcpy(to, global.at(w.read(in.ops[1], lane), lane), valid);
    });
}

// `[old value,] address, operand[, replacement]`
void atomic(Warp& w, const Instruction& in, u32 lanes) {
    const Opcode& opcode = *in.opcode;
    const int first = opcode.name == "atom" ? 1 : 0, bytes = opcode.types[0].bits / 8;
    Access access(w, opcode.space, bytes, true);
    each_lane(lanes, [&](int lane) {
        u8* place = access.at(w.read(in.ops[first], lane), lane);
        u64 old = 0;
        std::memcpy(&old, place, bytes);
        const u64 b = low_bits(w.read(in.ops[first + 1], lane), 8 * bytes);
        const u64 next = opcode.has("add")    ? old + b
                         : opcode.has("exch") ? b
                         : opcode.has("inc")  ? (old >= b ? 0 : old + 1)
                         : old == b           ? w.read(in.ops[first + 2], lane)
                                              : old;
        std::memcpy(place, &next, bytes);
        if (first) w.slot(in.ops[0], lane) = old;
    });
}

void shuffle(Warp& w, const Instruction& in, u32 lanes) {
    Register values;
    for (int lane = 0; lane < warp_lanes; ++lane) values[lane] = w.read(in.ops[1], lane);
    const char mode = in.opcode->mode;
    each_lane(lanes, [&](int lane) {
        const int b = int(w.read(in.ops[2], lane) & 31), c = int(w.read(in.ops[3], lane));
        const int segment = c >> 8 & 31, limit = (lane & segment) | (c & 31 & ~segment);
        const int from = mode == 'u'   ? lane - b
                         : mode == 'd' ? lane + b
                         : mode == 'b' ? lane ^ b
                                       : (lane & segment) | (b & ~segment);
        const bool valid = mode == 'u' ? from >= limit : from <= limit;
        w.slot(element(in.ops[0], 0), lane) = !valid ? values[lane] : lanes >> from & 1 ? values[from] : ~0U;
        if (elements(in.ops[0]) > 1) w.slot(in.ops[0].parts[1], lane) = valid;
    });
}

void map_to_rank(Warp& w, const Instruction& in, u32 lanes) {
    const Source address(w, in.ops[1]), rank(w, in.ops[2]);
    write_each(w, in.ops[0], lanes, [&](int lane) {
        return (address[lane] & ~(0xffULL << rank_shift)) | (u64{u32(rank[lane])} + 1) << rank_shift;
    });
}

void branch(Warp& w, const Instruction& in, u32 lanes) {
    each_lane(lanes, [&](int lane) { w.pc[lane] = u32(in.ops[0].value); });
}

void finish(Warp& w, const Instruction&, u32 lanes) { w.running &= ~lanes; }

template <u32 Warp::* Barrier>
void wait_at(Warp& w, const Instruction& in, u32 lanes) {
    if (in.ops.size() > 1) throw Fault("the simulator lacks barriers for part of a block");
    w.running &= ~lanes;
    w.*Barrier |= lanes;
}

Handler flow_handler(const Opcode& opcode) {
    const std::string& name = opcode.name;
    if (name == "bra") return branch;
    if (name == "ret" || name == "exit") return finish;
    if (name == "barrier" && opcode.has("cluster") && opcode.has("wait")) return wait_at<&Warp::at_cluster_barrier>;
    if ((name == "bar" || name == "barrier") && opcode.has("sync") && !opcode.has("warp"))
        return wait_at<&Warp::at_block_barrier>;
    return nullptr;
}

bool is_timing_only(const Opcode& opcode) {
    const std::string& name = opcode.name;
    return name == "membar" || name == "fence" || name == "prefetch" || name == "createpolicy" || name == "nanosleep" ||
           name == "discard" || name == "griddepcontrol" || (name == "bar" && opcode.has("warp")) ||
           (name == "barrier" && opcode.has("cluster")) ||
           (name == "cp" && (opcode.has("commit_group") || opcode.has("wait_group") || opcode.has("wait_all")));
}

}  // namespace

Handler other_handler(Opcode& opcode) {
    if (const Handler handler = flow_handler(opcode)) {
        opcode.flow = handler == branch ? Opcode::branches : Opcode::waits;
        return handler;
    }
    if (is_timing_only(opcode)) return [](Warp&, const Instruction&, u32) {};
    const std::string& name = opcode.name;
    if (name == "cp" && (opcode.has("ca") || opcode.has("cg"))) return copy_to_shared;
    if (opcode.types.empty()) return nullptr;
    if (name == "mov") return move;
    if (name == "cvta") return convert_address;
    if (name == "ld" || name == "ldu") return transfer_of<false>(opcode.types[0]);
    if (name == "st") return transfer_of<true>(opcode.types[0]);
    if (name == "mapa") return map_to_rank;
    if ((name == "atom" || name == "red") && opcode.types[0].kind != 'f' &&
        (opcode.has("add") || opcode.has("exch") || opcode.has("inc") || opcode.has("cas")))
        return atomic;
    if (name != "shfl") return nullptr;
    opcode.mode = opcode.suffixes.at(2)[0];
    return shuffle;
}

}  // namespace gpusim::nvidia
