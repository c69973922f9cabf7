#include "distributed/stages.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "distributed/grid.h"

namespace splitfft::distributed {
namespace {

// Where an axis can be transformed: in the input's bricks, in one of three tilings of our own, or in the output's.
constexpr int slot_count = 5, output_slot = slot_count - 1;
using Slots = std::array<Axes, slot_count>;

// A side's bricks, as far as the choice of stages goes.
struct Edge {
    std::vector<Brick> parts;
    Axes whole;
    double load = 0;  // the largest share that one place has
};

Edge edge_of(const std::vector<Brick>& bricks, const Box& all) {
    Edge edge{.whole = Axes().set()};
    std::map<Place, double> shares;
    for (const Brick& brick : bricks) {
        if (brick.box.volume() == 0) continue;
        edge.parts.push_back(brick);
        shares[brick.place] += static_cast<double>(brick.box.volume()) / static_cast<double>(all.volume());
        edge.load = std::max(edge.load, shares[brick.place]);
        for (int axis = 0; axis < axis_count; ++axis)
            if (brick.box.extent(axis) != all.extent(axis)) edge.whole.reset(axis);
    }
    return edge;
}

// Whether each input brick holds whole transforms, whose results are wanted where they are.
bool stays_local(const Problem& problem, Axes dimensions, const Edge& in, const Edge& out) {
    if ((in.whole & out.whole & dimensions) != dimensions) return false;
    const auto keys = [&](const Edge& edge) {
        std::vector<std::tuple<Point, Place, int>> list;
        for (const Brick& part : edge.parts)
            list.emplace_back(part.box.lower, part.place, problem.in_place ? part.index : 0);
        std::ranges::sort(list);
        return list;
    };
    return keys(in) == keys(out);
}

// Real data turns complex before any other axis is transformed, and back after all of them.
bool keeps_real_order(const Problem& problem, const std::vector<int>& slot_of_axis) {
    if (problem.in.format == Format::real) return slot_of_axis[0] == std::ranges::min(slot_of_axis);
    return problem.out.format != Format::real || slot_of_axis[0] == std::ranges::max(slot_of_axis);
}

// Tries every way to share the axes among the slots. An exchange takes as long as its largest share does, so adding
// those up prefers few exchanges, and slabs until there are too few of them to go round. Among equals, the
// fewer axes our own tilings must hold whole, the fewer places each part exchanges with. Passes break the last ties.
Slots choose_slots(const Problem& problem, const Edge& in, const Edge& out, Index places) {
    const int rank = static_cast<int>(problem.axes.size()) - 1;
    const Box all = domain(problem, Format::interleaved);
    std::vector<double> loads;
    for (unsigned axes = 0; axes < 1U << rank; ++axes) {
        const Index share = axes == 0 ? 0 : largest_share(all, choose_grid(all, axes, places, {}));
        const bool gathers = share == all.volume();  // the last resort, and all that one long line allows
        loads.push_back(gathers ? slot_count : static_cast<double>(share) / static_cast<double>(all.volume()));
    }
    int ways = 1;
    for (int axis = 0; axis < rank; ++axis) ways *= slot_count;

    std::optional<std::tuple<double, std::size_t, double>> least;
    Slots best;
    for (int way = 0; way < ways; ++way) {
        Slots slots;
        std::vector<int> slot_of_axis;
        for (int axis = 0, digits = way; axis < rank; ++axis, digits /= slot_count) {
            slot_of_axis.push_back(digits % slot_count);
            slots[digits % slot_count].set(axis);
        }
        if ((slots[0] & ~in.whole).any() || (slots[output_slot] & ~out.whole).any()) continue;
        if (!keeps_real_order(problem, slot_of_axis)) continue;
        double exchanges = 0, passes = 0;
        for (int slot = 0; slot < slot_count; ++slot) {
            if (slots[slot].none()) continue;
            const double load = slot == 0 ? in.load : slot == output_slot ? out.load : loads[slots[slot].to_ulong()];
            if (slot != 0 && slot != output_slot) exchanges += load;
            // Earlier is a little better: a stage's work overlaps the exchange after it.
            passes += load * (1 + static_cast<double>(slots[slot].count()) * (1 + 0.01 * slot));
        }
        const std::tuple cost(exchanges, rank - (slots[0] | slots[output_slot]).count(), passes);
        if (!least || cost < *least) least = cost, best = slots;
    }
    return best;
}

}  // namespace

std::vector<Stage> choose_stages(const Fields& fields) {
    const Problem& problem = fields.problem;
    const Edge in = edge_of(fields.in, domain(problem, problem.in.format));
    const Edge out = edge_of(fields.out, domain(problem, problem.out.format));
    const Axes dimensions = (1U << (problem.axes.size() - 1)) - 1;
    if (stays_local(problem, dimensions, in, out))
        return {{dimensions, in.parts, problem.in.format, problem.out.format}};

    std::set<Place> places;
    for (const Edge* edge : {&in, &out})
        for (const Brick& part : edge->parts) places.insert(part.place);
    const Slots slots = choose_slots(problem, in, out, std::ssize(places));

    std::vector<Stage> stages;
    Axes done;
    for (int slot = 0; slot < slot_count; ++slot) {
        const bool is_edge = slot == 0 || slot == output_slot;
        if (!is_edge && slots[slot].none()) continue;
        const auto format = [&] { return done[0] ? problem.out.format : problem.in.format; };
        Stage stage{.axes = slots[slot], .before = format()};
        done |= stage.axes;
        stage.after = format();
        if (is_edge) {
            stage.parts = (slot == 0 ? in : out).parts;
        } else {
            const bool is_last = (done | slots[output_slot]) == dimensions;
            stage.parts = share_among(domain(problem, stage.before), stage.axes, places, stages.back().parts,
                                      is_last ? out.parts : std::vector<Brick>());
        }
        stages.push_back(std::move(stage));
    }
    return stages;
}

Box box_of(const Problem& problem, const Stage& stage, const Brick& part, Format format) {
    Box box = part.box;
    if (stage.axes[0]) box.upper[0] = domain(problem, format).upper[0];
    return box;
}

const Brick& largest_part(const std::vector<Brick>& parts) {
    return *std::ranges::max_element(parts, {}, [](const Brick& part) { return part.box.volume(); });
}

}  // namespace splitfft::distributed
