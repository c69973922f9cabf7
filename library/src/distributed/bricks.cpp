#include "distributed/bricks.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "support/error.h"

namespace splitfft::distributed {
namespace {

// A box, and the bricks that meet it.
struct Region {
    Box box;
    std::vector<const Brick*> bricks;
};

Region part_of(const Region& region, const Box& box) {
    Region part{box, {}};
    for (const Brick* brick : region.bricks)
        if (intersection(brick->box, box).volume() > 0) part.bricks.push_back(brick);
    return part;
}

// The two sides of a brick's face that runs through the region. The middle brick's usually halves the rest.
std::optional<std::array<Box, 2>> cut_at_a_face(const Region& region) {
    const std::size_t count = region.bricks.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Box& box = region.bricks[(count / 2 + i) % count]->box;
        for (int axis = axis_count - 1; axis >= 0; --axis) {
            for (const Index face : {box.lower[axis], box.upper[axis]}) {
                if (face <= region.box.lower[axis] || face >= region.box.upper[axis]) continue;
                std::array sides{region.box, region.box};
                sides[0].upper[axis] = sides[1].lower[axis] = face;
                return sides;
            }
        }
    }
    return std::nullopt;
}

void check_side(const Problem& problem, Format format, const std::vector<Brick>& bricks, const char* side) {
    const auto name = [&](const Brick& brick) {
        return fmt::format("brick {} of rank {} ({})", brick.index, brick.place.rank, describe(brick.box, problem));
    };
    Region all{domain(problem, format), {}};
    for (const Brick& brick : bricks) all.bricks.push_back(&brick);

    // A region that no face runs through lies within every brick that meets it, and there must be exactly one.
    for (std::vector regions{part_of(all, all.box)}; !regions.empty();) {
        const Region region = std::move(regions.back());
        regions.pop_back();
        if (const auto sides = cut_at_a_face(region)) {
            for (const Box& box : *sides) regions.push_back(part_of(region, box));
        } else if (region.bricks.size() > 1) {
            const Brick &first = *region.bricks[0], &second = *region.bricks[1];
            throw Error(fmt::format("In the {}, {} and {} overlap in {}.", side, name(first), name(second),
                                    describe(intersection(first.box, second.box), problem)));
        } else if (region.bricks.empty()) {
            Box around = region.box;
            for (int axis = 0; axis < axis_count; ++axis) --around.lower[axis], ++around.upper[axis];
            const Region near = part_of(all, around);
            throw Error(fmt::format("In the {}, no brick holds {}{}.", side, describe(region.box, problem),
                                    near.bricks.empty() ? "" : ", next to " + name(*near.bricks[0])));
        }
    }
}

}  // namespace

Box intersection(const Box& a, const Box& b) {
    Box box;
    for (int axis = 0; axis < axis_count; ++axis) {
        box.lower[axis] = std::max(a.lower[axis], b.lower[axis]);
        box.upper[axis] = std::max(box.lower[axis], std::min(a.upper[axis], b.upper[axis]));
    }
    return box;
}

Box share_of(Box box, int axis, Index which, Index count) {
    const Index start = box.lower[axis], each = box.extent(axis) / count, rest = box.extent(axis) % count;
    box.lower[axis] = start + each * which + std::min(which, rest);
    box.upper[axis] = box.lower[axis] + each + (which < rest ? 1 : 0);
    return box;
}

Box domain(const Problem& problem, Format format) {
    Box box;
    for (std::size_t axis = 0; axis < problem.axes.size(); ++axis) box.upper[axis] = problem.axes[axis].length;
    if (problem.axes[0].kind == AxisKind::halved && format != Format::real) box.upper[0] = box.upper[0] / 2 + 1;
    return box;
}

std::string describe(const Box& box, const Problem& problem) {
    std::string text;
    for (std::size_t axis = 0; axis < problem.axes.size(); ++axis)
        text += fmt::format("{}[{}, {})", axis > 0 ? " x " : "", box.lower[axis], box.upper[axis]);
    return text;
}

void check_tiling(const Fields& fields) {
    check_side(fields.problem, fields.problem.in.format, fields.in, "input");
    check_side(fields.problem, fields.problem.out.format, fields.out, "output");
}

}  // namespace splitfft::distributed
