// Each stage opens with a gate on every device, which waits for all of that device's traffic in the exchange before.
// Behind it, the device's transforms read what has arrived, and the next exchange may overwrite whatever else was in
// use.
#include "distributed/schedule.h"

#include <algorithm>
#include <utility>

#include "distributed/links.h"

namespace splitfft::distributed {
namespace {

class Builder {
  public:
    Builder(const Fields& fields, const ScheduleOptions& options) : problem_(fields.problem), options_(options) {
        schedule_.stages = choose_stages(fields);
        schedule_.routes = choose_routes(problem_, schedule_.stages, options.message_bytes);
        for (const Stage& stage : schedule_.stages) {
            for (const std::size_t part : own_parts(stage)) traffic_[stage.parts[part].place.device];
        }
        for (const Brick& brick : fields.out)
            if (brick.place.rank == options.rank && brick.box.volume() > 0) outputs_.push_back(brick);
        for (const std::size_t part : own_parts(stage()))
            arrived_[part] = view_of(stage().parts[part], Memory::input, problem_.in.format);
    }

    Schedule build() && {
        for (; stage_ + 1 < std::ssize(schedule_.stages); ++stage_) add_exchange();
        add_gates();
        for (const auto& [part, view] : arrived_) {
            const auto output = std::ranges::find(outputs_, view.box.lower, [](const Brick& b) { return b.box.lower; });
            const View result = view_of(*output, Memory::output, problem_.out.format);
            if (stage().axes.any() || view.start != result.start) add_transform(view, result, output->place.device, {});
        }
        add_gates();
        return std::move(schedule_);
    }

  private:
    // One of this rank's parts on its way out. Chunks take turns in the slots, or stay where they arrived.
    struct Departure {
        std::vector<View> slots;
        std::vector<View> chunks;
        std::vector<int> writers;               // of each chunk
        std::vector<std::vector<int>> readers;  // likewise
    };

    // A piece that a receive leaves on the host.
    struct Staged {
        int message, device;
        View host, to;
    };

    const Stage& stage() const { return schedule_.stages[stage_]; }
    const Stage& next() const { return schedule_.stages[stage_ + 1]; }
    const Route& route() const { return schedule_.routes[stage_]; }
    std::vector<std::size_t> own_parts(const Stage& of) const { return parts_on_rank(of, options_.rank); }

    Box chunk_of(const Brick& part, Format format, Index chunk) const {
        return share_of(box_of(problem_, stage(), part, format), route().chunk_axis, chunk, route().chunks);
    }

    View view_of(const Brick& brick, Memory memory, Format format) const {
        const Index bytes = bytes_of(problem_, format);
        return {brick.box, {{memory, brick.index}, brick.offset * bytes}, brick.strides, bytes};
    }

    // Packed in the order of the exchange, so that the transforms on either side of it do the packing.
    View reserve(const Buffer& buffer, const Box& box) {
        const Index bytes = bytes_of(problem_, stage().after);
        Index& used = used_[buffer];
        const Address start{buffer, std::exchange(used, used + box.volume() * bytes)};
        if (buffer.memory != Memory::borrowed)
            schedule_.own_bytes[buffer] = std::max(schedule_.own_bytes[buffer], used);
        return {box, start, packed_strides(box, route().order), bytes};
    }

    bool receives_directly(const Brick& output) const {
        return &next() == &schedule_.stages.back() && may_arrive_in_output(problem_, schedule_.stages) &&
               lies_in_order(output.box, output.strides, route().order);
    }

    Buffer next_buffer(int device) const { return {stage_ % 2 == 0 ? Memory::odd : Memory::even, device}; }

    // For results that wait to be sent: an idle output brick, else whichever of our two buffers this stage does not
    // read.
    Buffer outgoing_buffer(int device, Index bytes) {
        for (const Brick& output : outputs_) {
            if ((problem_.in_place && stage_ == 0) || output.place.device != device || output.offset != 0) continue;
            const Buffer buffer{Memory::borrowed, output.index};
            const Index elements = output.box.volume() - (problem_.out.format == Format::real ? 1 : 0);
            const bool fits = used_[buffer] + bytes <= elements * bytes_of(problem_, problem_.out.format);
            if (fits && has_no_gaps(output) && !receives_directly(output)) return buffer;
        }
        return stage_ == 0 ? Buffer{Memory::even, device} : next_buffer(device);
    }

    Departure departure_of(const Brick& part, const View& arrived) {
        Departure departure;
        departure.readers.resize(route().chunks);
        const bool may_stay =
            stage_ == 0 ? may_depart_from_input(problem_, schedule_.stages) : stage().before == stage().after;
        if (may_stay && lies_in_order(arrived.box, arrived.strides, route().order)) return departure;
        const Box largest = chunk_of(part, stage().after, 0);
        const Index count = std::min<Index>(2, route().chunks);
        const Buffer buffer =
            outgoing_buffer(part.place.device, count * largest.volume() * bytes_of(problem_, stage().after));
        for (Index slot = 0; slot < count; ++slot) departure.slots.push_back(reserve(buffer, largest));
        return departure;
    }

    std::vector<Box> pieces_of(const Link& link, Index chunk) const {
        const Box piece = intersection(link.box, chunk_of(stage().parts[link.from], stage().after, chunk));
        return message_sized(piece, bytes_of(problem_, stage().after), route().order);
    }

    int add(Step step) {
        schedule_.steps.push_back(std::move(step));
        return static_cast<int>(schedule_.steps.size()) - 1;
    }

    void add_gates() {
        for (auto& [device, steps] : traffic_)
            gates_[device] = add({.stage = stage_, .device = device, .waits = std::exchange(steps, {})});
    }

    int add_transform(const View& from, const View& to, int device, std::vector<int> waits) {
        Step step{.kind = Step::Kind::transform, .stage = stage_, .device = device, .waits = std::move(waits)};
        set_problem(step, from, to, problem_, schedule_.stages);
        return add(std::move(step));
    }

    int add_transfer(Step step, const View& from, const View& to) {
        step.stage = stage_;
        set_pattern(step, from, to, route().order);
        const int device = step.device, lane = step.lane, index = add(std::move(step));
        traffic_[device].push_back(index);
        if (lane >= 0 && lane != device) traffic_[lane].push_back(index);
        return index;
    }

    int add_copy(const View& from, const View& to, int device, int lane, std::vector<int> waits) {
        return add_transfer({.kind = Step::Kind::copy, .device = device, .lane = lane, .waits = std::move(waits)}, from,
                            to);
    }

    int add_message(Step::Kind kind, const View& data, int device, int peer, int after) {
        return add_transfer({.kind = kind, .device = device, .peer = peer, .waits = {after}}, data, data);
    }

    void compute_chunk(std::size_t index, Departure& departure, Index chunk) {
        const Brick& part = stage().parts[index];
        const View from = arrived_.at(index).within(chunk_of(part, stage().before, chunk));
        View to = departure.slots.empty() ? from : departure.slots[chunk % 2];
        to.box = chunk_of(part, stage().after, chunk);
        const bool reuses_slot = !departure.slots.empty() && chunk >= 2;
        const bool is_idle = to.box.volume() == 0 || (stage().axes.none() && departure.slots.empty());
        departure.chunks.push_back(to);
        departure.writers.push_back(
            is_idle ? gates_.at(part.place.device)
                    : add_transform(from, to, part.place.device,
                                    reuses_slot ? departure.readers[chunk - 2] : std::vector<int>()));
    }

    // Returns the step that reads the piece on its device.
    int send(const Link& link, const View& from, int writer) {
        const int device = stage().parts[link.from].place.device;
        const Place peer = next().parts[link.to].place;
        if (peer.rank == options_.rank)
            return add_copy(from, arriving_.at(link.to).within(from.box), device, peer.device,
                            {writer, gates_.at(peer.device)});
        if (!options_.through_host) return add_message(Step::Kind::send, from, device, peer.rank, writer);
        const View host = reserve({Memory::pinned, device}, from.box);
        const int copy = add_copy(from, host, device, Step::to_host, {writer});
        add_message(Step::Kind::send, host, device, peer.rank, copy);
        return copy;
    }

    std::vector<Staged> add_receives(const std::vector<Link>& links) {
        std::vector<Staged> staged;
        for (Index chunk = 0; chunk < route().chunks; ++chunk) {
            for (const Link& link : links) {
                const int device = next().parts[link.to].place.device, peer = stage().parts[link.from].place.rank;
                if (peer == options_.rank) continue;
                for (const Box& piece : pieces_of(link, chunk)) {
                    const View to = arriving_.at(link.to).within(piece);
                    const View first = options_.through_host ? reserve({Memory::pinned, device}, piece) : to;
                    const int message = add_message(Step::Kind::receive, first, device, peer, gates_.at(device));
                    if (options_.through_host) staged.push_back({message, device, first, to});
                }
            }
        }
        return staged;
    }

    void compute_and_send(const std::vector<Link>& links) {
        std::map<std::size_t, Departure> departures;
        for (const auto& [index, view] : arrived_) departures[index] = departure_of(stage().parts[index], view);
        for (auto& [index, departure] : departures) compute_chunk(index, departure, 0);
        for (Index chunk = 0; chunk < route().chunks; ++chunk) {
            // The host waits for a chunk before it sends it, so the device is given the next one first.
            for (auto& [index, departure] : departures)
                if (chunk + 1 < route().chunks) compute_chunk(index, departure, chunk + 1);
            for (const Link& link : links) {
                if (!departures.contains(link.from)) continue;
                auto& [slots, chunks, writers, readers] = departures.at(link.from);
                for (const Box& piece : pieces_of(link, chunk))
                    readers[chunk].push_back(send(link, chunks[chunk].within(piece), writers[chunk]));
            }
        }
    }

    void add_exchange() {
        add_gates();
        used_.clear();
        for (const std::size_t index : own_parts(next())) {
            const Brick& part = next().parts[index];
            arriving_[index] = receives_directly(part) ? view_of(part, Memory::output, next().before)
                                                       : reserve(next_buffer(part.place.device),
                                                                 box_of(problem_, next(), part, next().before));
        }
        const std::vector<Link> links = links_on_rank(problem_, stage(), next(), options_.rank);
        // Every receive is posted before any send, so that no two ranks wait for each other.
        const std::vector<Staged> staged = add_receives(links);
        compute_and_send(links);
        for (const auto& [message, device, host, to] : staged) add_copy(host, to, device, Step::from_host, {message});
        arrived_ = std::exchange(arriving_, {});
    }

    const Problem& problem_;
    const ScheduleOptions& options_;
    Schedule schedule_;
    std::vector<Brick> outputs_;
    int stage_ = 0;
    std::map<std::size_t, View> arrived_, arriving_;  // for each of this rank's parts of the stage, and of the next
    std::map<int, int> gates_;                        // for each device, its latest
    std::map<int, std::vector<int>> traffic_;         // and its transfers since
    std::map<Buffer, Index> used_;                    // in this exchange
};

}  // namespace

Schedule make_schedule(const Fields& fields, const ScheduleOptions& options) {
    return Builder(fields, options).build();
}

}  // namespace splitfft::distributed
