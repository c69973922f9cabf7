#include "api/distributed_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <mutex>
#include <set>

#include "api/guard.h"
#include "api/layout.h"
#include "api/local_plan.h"
#include "api/names.h"
#include "api/translate.h"
#include "distributed/executor.h"
#include "support/environment.h"

namespace splitfft {
namespace {

using distributed::Brick;
using distributed::Fields;
using distributed::Network;

const char* side_name(End end) { return end == source ? "input" : "output"; }
Index& stride_of(Axis& axis, End end) { return end == source ? axis.in_stride : axis.out_stride; }

Brick checked_brick(const Problem& problem, End end, const rocfft_brick_t& given, int rank, int index) {
    const distributed::Box all = distributed::domain(problem, (end == source ? problem.in : problem.out).format);
    if (given.upper.size() != problem.axes.size() ||
        !std::equal(given.upper.begin(), given.upper.end(), all.upper.begin(), std::less_equal<std::size_t>())) {
        throw Error(fmt::format("In the {}, brick {} ends at ({}), which is not within {}.", side_name(end), index,
                                fmt::join(given.upper, ", "), describe(all, problem)));
    }
    Brick brick{.place = {rank, given.device}, .index = index};
    std::ranges::copy(given.lower, brick.box.lower.begin());
    std::ranges::copy(given.upper, brick.box.upper.begin());
    if (brick.box.volume() == 0) return brick;

    // Its strides have to pass as those of a transform to or from a packed array.
    Problem alone;
    for (int axis = 0; axis < std::ssize(problem.axes); ++axis) {
        alone.axes.push_back({.length = brick.box.extent(axis), .kind = AxisKind::complex});
        for (const End side : {source, destination})
            set_stride(alone, side, axis, side == end ? given.strides[axis] : packed_stride(alone, side, axis));
        brick.strides[axis] = stride_of(alone.axes[axis], end);
    }
    check_layout(alone);
    return brick;
}

// A side without a field is one brick on the current device; among ranks, it is one that this rank has no share of.
std::vector<Brick> own_bricks(Problem problem, End end, const rocfft_plan_description_t& description, int rank) {
    const std::vector<rocfft_field_t>& fields = (end == source ? description.in : description.out).fields;
    const Side& side = end == source ? problem.in : problem.out;
    if (fields.size() > 1)
        throw Error(fmt::format("The {} has {} fields, but takes one.", side_name(end), fields.size()));
    if (side.format == Format::planar)
        throw Error("Fields do not work with planar data: use interleaved arrays.", rocfft_status_invalid_array_type);
    std::vector<Brick> bricks;
    if (!fields.empty()) {
        for (const rocfft_brick_t& given : fields[0].bricks)
            bricks.push_back(checked_brick(problem, end, given, rank, static_cast<int>(bricks.size())));
    } else if (!description.network) {
        const int device = description.paper_target ? 0 : current_device()->ordinal();
        bricks.push_back(
            {.box = distributed::domain(problem, side.format), .place = {0, device}, .offset = side.offsets[0]});
        for (std::size_t axis = 0; axis < problem.axes.size(); ++axis)
            bricks[0].strides[axis] = stride_of(problem.axes[axis], end);
    }
    return bricks;
}

Fields own_fields(rocfft_plan_description_t description, int rank,
                  const std::function<Problem(const rocfft_plan_description_t&)>& translate) {
    if (description.load_source || description.store_source) throw Error("Callbacks do not work with fields.");
    for (GivenLayout* layout : {&description.in, &description.out})
        if (!layout->fields.empty() || description.network) *layout = {.type = layout->type, .fields = layout->fields};
    const Problem problem = translate(description);
    Fields own{problem, own_bricks(problem, source, description, rank),
               own_bricks(problem, destination, description, rank)};
    if (problem.in_place && !std::ranges::equal(own.in, own.out, {}, &Brick::place, &Brick::place))
        throw Error(
            "In place, each input brick shares its buffer with the output brick of the same number, so the sides need "
            "equally many, on the same devices.");
    return own;
}

Index message_bytes() {
    const std::string text = environment("ROCFFT_MESSAGE_BYTES");
    Index bytes = distributed::ScheduleOptions().message_bytes;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bytes);
    if (!text.empty() && (error != std::errc() || *end != '\0' || bytes < 1))
        throw Error(fmt::format("ROCFFT_MESSAGE_BYTES is '{}', but must be a positive number.", text));
    return bytes;
}

// All that the ranks must agree on.
std::string summary_of(const Problem& problem) {
    return fmt::format("{}, {}, {}, {}, scale {}, message size {}", name_of(transform_type_of(problem)),
                       name_of(static_cast<rocfft_precision>(problem.precision)),
                       describe(distributed::domain(problem, Format::real), problem),
                       problem.in_place              ? "in place"
                       : problem.may_overwrite_input ? "overwriting its input"
                                                     : "out of place",
                       problem.scale, message_bytes());
}

class DistributedPlan final : public rocfft_plan_t {
  public:
    DistributedPlan(Fields own, std::unique_ptr<Network> network, const rocfft_plan_description_t& description)
        : rocfft_plan_t(own.problem), own_(std::move(own)), network_(std::move(network)) {
        const Fields fields{problem, network_->all_bricks(own_.in), network_->all_bricks(own_.out)};
        network_->together([&] {
            check_tiling(fields);
            const std::vector<Brick>& bricks = own_.in.empty() ? own_.out : own_.in;
            if (description.paper_target) {
                paper_ = description;
                backend_ = description.paper_target->backend;
            } else if (!bricks.empty()) {
                backend_ = device_at(bricks[0].place.device)->target().backend;
            }
            schedule_ =
                make_schedule(fields, {network_->rank(), !network_->reaches_memory_of(backend_), message_bytes()});
            if (!paper_) executor_.emplace(schedule_, problem, *network_, prepare_options(description));
        });
    }

    // The plan keeps what it needs on each of its devices.
    std::size_t work_bytes() const override { return 0; }

    std::string explain() const override {
        return distributed::explain(problem, schedule_, [&](const distributed::Step& step) {
            return paper_ ? make_local_plan(step.problem, *paper_)->explain() : executor_->explain(step);
        });
    }

    void execute(void** in, void** out, const rocfft_execution_info_t& info) const override {
        const std::scoped_lock lock(mutex_);
        if (problem.in_place) out = in;
        network_->together([&] {
            if (paper_) throw Error("This plan was made on paper, and does not execute.");
            if (info.load.function != nullptr || info.store.function != nullptr)
                throw Error("Callbacks do not work with fields.");
            check_pointers(in, out);
            if (info.stream != nullptr) current_device()->synchronize(info.stream);
        });
        network_->together([&] { executor_->run(in, out); });
    }

  private:
    void* checked_pointer(void** pointers, const Brick& brick, Format format, const char* name) const {
        void* const pointer = (&required(pointers, name))[brick.index];
        const bool is_aligned = reinterpret_cast<std::uintptr_t>(pointer) % distributed::bytes_of(problem, format) == 0;
        if (pointer != nullptr && (is_aligned || backend_ != Backend::cuda)) return pointer;
        throw Error(fmt::format("The pointer {}[{}] is {}.", name, brick.index,
                                pointer == nullptr ? "null" : "not aligned to its elements"),
                    rocfft_status_invalid_arg_value);
    }

    void check_pointers(void** in, void** out) const {
        std::set<void*> taken;
        const auto take = [&](void** pointers, const std::vector<Brick>& bricks, Format format, const char* name,
                              bool is_written) {
            for (const Brick& brick : bricks) {
                if (brick.box.volume() == 0) continue;
                if (taken.insert(checked_pointer(pointers, brick, format, name)).second || !is_written) continue;
                throw Error(fmt::format("The pointer {}[{}] is also another brick's, whose data it would overwrite.",
                                        name, brick.index),
                            rocfft_status_invalid_arg_value);
            }
        };
        take(in, own_.in, problem.in.format, "in_buffer", problem.in_place || problem.may_overwrite_input);
        if (problem.in_place) taken.clear();
        take(out, own_.out, problem.out.format, problem.in_place ? "in_buffer" : "out_buffer", true);
    }

    Fields own_;
    std::unique_ptr<Network> network_;
    Backend backend_ = Backend::cpu;
    std::optional<rocfft_plan_description_t> paper_;
    distributed::Schedule schedule_;
    mutable std::optional<distributed::Executor> executor_;
    mutable std::mutex mutex_;  // executions share the executor's buffers
};

}  // namespace

std::unique_ptr<rocfft_plan_t> make_distributed_plan(
    const rocfft_plan_description_t& description,
    const std::function<Problem(const rocfft_plan_description_t&)>& translate) {
    std::unique_ptr<Network> network = description.network ? description.network() : std::make_unique<Network>();
    Fields own;
    std::string summary;
    network->together([&] {
        own = own_fields(description, network->rank(), translate);
        summary = summary_of(own.problem);
    });
    const std::string first = network->broadcast(summary, 0);
    network->together([&] {
        if (summary == first) return;
        throw Error(fmt::format("The ranks plan different transforms. Rank 0: {}. Rank {}: {}.", first, network->rank(),
                                summary),
                    rocfft_status_invalid_arg_value);
    });
    return std::make_unique<DistributedPlan>(std::move(own), std::move(network), description);
}

}  // namespace splitfft
