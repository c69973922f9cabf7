// Each stage opens with a gate on every device, which waits for all of that device's traffic in the exchange before.
// Behind it, the device's transforms read what has arrived, and the next exchange may overwrite whatever else was in
// use.
#include "distributed/schedule.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "distributed/view.h"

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
            if (is_own(brick) && brick.box.volume() > 0) outputs_.push_back(brick);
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

    // What one part sends to another, with one of them on this rank.
    struct Link {
        std::size_t from, to;
        Box box;
    };

    const Stage& stage() const { return schedule_.stages[stage_]; }
    const Stage& next() const { return schedule_.stages[stage_ + 1]; }
    const Route& route() const { return schedule_.routes[stage_]; }
    bool is_own(const Brick& part) const { return part.place.rank == options_.rank; }

    std::vector<std::size_t> own_parts(const Stage& of) const {
        std::vector<std::size_t> parts;
        for (std::size_t part = 0; part < of.parts.size(); ++part)
            if (is_own(of.parts[part])) parts.push_back(part);
        return parts;
    }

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

    // In one order at both ends, since that is how messages are matched. Each sender begins with another receiver.
    std::vector<Link> own_links() const {
        const std::vector<std::size_t> own_receivers = own_parts(next());
        const std::size_t receivers = next().parts.size();
        std::vector<Link> links;
        for (std::size_t from = 0; from < stage().parts.size(); ++from) {
            const Brick& sender = stage().parts[from];
            const auto add = [&](std::size_t to) {
                const Box box = intersection(box_of(problem_, stage(), sender, stage().after),
                                             box_of(problem_, next(), next().parts[to], next().before));
                if (box.volume() > 0) links.push_back({from, to, box});
            };
            if (!is_own(sender)) std::ranges::for_each(own_receivers, add);
            for (std::size_t to = 0; is_own(sender) && to < receivers; ++to) add(to);
        }
        std::ranges::sort(links, {}, [&](const Link& link) {
            return std::pair(link.from, (link.to + receivers - (link.from + 1) % receivers) % receivers);
        });
        return links;
    }

    std::vector<Box> pieces_of(const Link& link, Index chunk) const {
        const Box piece = intersection(link.box, chunk_of(stage().parts[link.from], stage().after, chunk));
        return message_sized(piece, bytes_of(problem_, stage().after), route().order);
    }

    int add(Step step) {
        step.stage = stage_;
        schedule_.steps.push_back(std::move(step));
        return static_cast<int>(schedule_.steps.size()) - 1;
    }

    int add_transfer(Step step, const View& from, const View& to) {
        set_pattern(step, from, to, route().order);
        const int device = step.device, lane = step.lane, index = add(std::move(step));
        traffic_[device].push_back(index);
        if (lane >= 0 && lane != device) traffic_[lane].push_back(index);
        return index;
    }

    void add_gates() {
        for (auto& [device, steps] : traffic_)
            gates_[device] = add({.device = device, .waits = std::exchange(steps, {})});
    }

    // Half precision overflows between stages unless each applies its share of the scale. Otherwise the last does, so
    // as to round once.
    double scale_of_stage() const {
        Axes earlier, later;
        for (int s = 0; s < std::ssize(schedule_.stages); ++s)
            if (s != stage_) (s < stage_ ? earlier : later) |= schedule_.stages[s].axes;
        if (stage().axes.none()) return 1;
        if (problem_.precision != Precision::f16 || problem_.scale == 0) return later.none() ? problem_.scale : 1;
        const auto growth = [&](Axes axes) {
            double sum = 0;
            for (std::size_t a = 0; a < problem_.axes.size(); ++a)
                sum += axes[a] ? std::log(problem_.axes[a].length + 1) : 0;
            return sum;
        };
        const double share = growth(stage().axes) / growth(earlier | stage().axes | later);
        return std::copysign(std::pow(std::abs(problem_.scale), share), later.none() ? problem_.scale : 1);
    }

    int add_transform(const View& from, const View& to, int device, std::vector<int> waits) {
        Problem local{.operation = stage().axes.any() ? problem_.operation : Operation::forward,
                      .precision = problem_.precision,
                      .in = {stage().before},
                      .out = {stage().after},
                      .scale = scale_of_stage()};
        for (int a = 0; a < std::ssize(problem_.axes); ++a) {
            local.axes.push_back({.length = stage().axes[a] ? problem_.axes[a].length : from.box.extent(a),
                                  .in_stride = from.strides[a],
                                  .out_stride = to.strides[a],
                                  .kind = stage().axes[a] ? problem_.axes[a].kind : AxisKind::batch});
        }
        Step step{Step::Kind::transform, stage_, device, Step::computing, 0, std::move(waits), from.start, to.start};
        local.in_place = from.start == to.start;
        local.may_overwrite_input =
            !local.in_place && (stage_ > 0 || problem_.in_place || problem_.may_overwrite_input);
        if (problem_.in_place && schedule_.stages.size() == 1) {
            // The two bricks share a buffer, though perhaps not an offset.
            local.in_place = true, local.may_overwrite_input = false;
            local.in.offsets.fill(std::exchange(step.from.offset, 0) / from.element_bytes);
            local.out.offsets.fill(std::exchange(step.to.offset, 0) / to.element_bytes);
        }
        step.problem = std::move(local);
        return add(std::move(step));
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
    int send(const Link& link, View from, int writer, const std::map<std::size_t, View>& arriving) {
        const int device = stage().parts[link.from].place.device;
        const Place peer = next().parts[link.to].place;
        if (peer.rank == options_.rank) {
            return add_transfer({Step::Kind::copy, stage_, device, peer.device, 0, {writer, gates_.at(peer.device)}},
                                from, arriving.at(link.to).within(from.box));
        }
        if (options_.through_host) {
            const View host = reserve({Memory::pinned, device}, from.box);
            writer = add_transfer({Step::Kind::copy, stage_, device, Step::to_host, 0, {writer}}, from, host);
            from = host;
        }
        const int message =
            add_transfer({Step::Kind::send, stage_, device, Step::to_host, peer.rank, {writer}}, from, from);
        return options_.through_host ? writer : message;
    }

    void add_exchange() {
        add_gates();
        used_.clear();
        std::map<std::size_t, View> arriving;
        for (const std::size_t index : own_parts(next())) {
            const Brick& part = next().parts[index];
            const Buffer buffer = next_buffer(part.place.device);
            arriving[index] = receives_directly(part) ? view_of(part, Memory::output, next().before)
                                                      : reserve(buffer, box_of(problem_, next(), part, next().before));
        }
        std::map<std::size_t, Departure> departures;
        for (const auto& [index, view] : arrived_) departures[index] = departure_of(stage().parts[index], view);
        const std::vector<Link> links = own_links();

        // Every receive is posted before any send, so that no two ranks wait for each other.
        std::vector<std::tuple<int, View, View>> staged;
        for (Index chunk = 0; chunk < route().chunks; ++chunk) {
            for (const Link& link : links) {
                if (departures.contains(link.from)) continue;
                const int device = next().parts[link.to].place.device, peer = stage().parts[link.from].place.rank;
                for (const Box& piece : pieces_of(link, chunk)) {
                    const View to = arriving.at(link.to).within(piece);
                    const View first = options_.through_host ? reserve({Memory::pinned, device}, piece) : to;
                    const int message =
                        add_transfer({Step::Kind::receive, stage_, device, Step::from_host, peer, {gates_.at(device)}},
                                     first, first);
                    if (options_.through_host) staged.emplace_back(message, first, to);
                }
            }
        }
        // The host waits for a chunk before it sends it, so the device is given the next one first.
        for (Index chunk = -1; chunk < route().chunks; ++chunk) {
            for (auto& [index, departure] : departures)
                if (chunk + 1 < route().chunks) compute_chunk(index, departure, chunk + 1);
            for (const Link& link : links) {
                if (chunk < 0 || !departures.contains(link.from)) continue;
                Departure& departure = departures.at(link.from);
                for (const Box& piece : pieces_of(link, chunk)) {
                    departure.readers[chunk].push_back(
                        send(link, departure.chunks[chunk].within(piece), departure.writers[chunk], arriving));
                }
            }
        }
        for (const auto& [message, host, to] : staged)
            add_transfer({Step::Kind::copy, stage_, schedule_.steps[message].device, Step::from_host, 0, {message}},
                         host, to);
        arrived_ = std::move(arriving);
    }

    const Problem& problem_;
    const ScheduleOptions& options_;
    Schedule schedule_;
    std::vector<Brick> outputs_;
    int stage_ = 0;
    std::map<std::size_t, View> arrived_;      // for each of this rank's parts of the stage
    std::map<int, int> gates_;                 // for each device, its latest
    std::map<int, std::vector<int>> traffic_;  // and its transfers since
    std::map<Buffer, Index> used_;             // in this exchange
};

}  // namespace

Schedule make_schedule(const Fields& fields, const ScheduleOptions& options) {
    return Builder(fields, options).build();
}

}  // namespace splitfft::distributed
