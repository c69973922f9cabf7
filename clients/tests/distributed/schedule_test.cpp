// Schedules as plain data: which stages they choose, what they send and keep, and that their steps cannot race.
#include "distributed/schedule.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <set>
#include <utility>

#include "distributed/links.h"
#include "plan/plan.h"
#include "random_fields.h"

namespace splitfft::distributed {
namespace {

using Kind = Step::Kind;

Problem problem_of(const std::vector<Index>& lengths_and_batch,
                   rocfft_transform_type type = rocfft_transform_type_complex_forward) {
    Problem problem{.operation = type % 2 == 0 ? Operation::forward : Operation::inverse, .precision = Precision::f64};
    for (const Index length : lengths_and_batch) problem.axes.push_back({.length = length, .kind = AxisKind::complex});
    problem.axes.back().kind = AxisKind::batch;
    if (type >= rocfft_transform_type_real_forward) {
        problem.axes[0].kind = AxisKind::halved;
        (type == rocfft_transform_type_real_forward ? problem.in : problem.out).format = Format::real;
    }
    return problem;
}

// One packed brick for each rank.
std::vector<Brick> grid_of(const Box& all, const Point& grid, const Order& order) {
    std::vector<Brick> bricks(grid[0] * grid[1] * grid[2] * grid[3]);
    for (int rank = 0; rank < std::ssize(bricks); ++rank) {
        Brick& brick = bricks[rank] = {.box = all, .place = {rank, 0}};
        for (Index axis = 0, rest = rank; axis < axis_count; rest /= grid[axis++])
            brick.box = share_of(brick.box, static_cast<int>(axis), rest % grid[axis], grid[axis]);
        brick.strides = packed_strides(brick.box, order);
    }
    return bricks;
}

constexpr Order natural{0, 1, 2, 3};

Fields fields_of(const Problem& problem, const Point& in, const Point& out, const Order& out_order = natural) {
    return {problem, grid_of(domain(problem, problem.in.format), in, natural),
            grid_of(domain(problem, problem.out.format), out, out_order)};
}

Fields fields_of(const client::Transform& transform) {
    std::vector<Index> lengths;
    for (const rocfft_ext_axis& axis : transform.axes) lengths.push_back(static_cast<Index>(axis.length));
    Fields fields{problem_of(lengths, client::transform_type(transform))};
    fields.problem.in_place = transform.in_place;
    fields.problem.may_overwrite_input = transform.overwrite_input;
    for (const client::End end : {client::End::input, client::End::output}) {
        std::map<int, int> counts;
        for (const client::Brick& given : transform.placing(end).bricks) {
            Brick brick{.place = {given.rank, given.device}, .index = counts[given.rank]++};
            std::ranges::copy(given.lower, brick.box.lower.begin());
            std::ranges::copy(given.upper, brick.box.upper.begin());
            std::ranges::copy(given.strides, brick.strides.begin());
            (end == client::End::input ? fields.in : fields.out).push_back(brick);
        }
    }
    return fields;
}

struct Totals {
    Index messages = 0, sent = 0, memory = 0, copy_kernels = 0;
};

Totals totals_of(const Schedule& schedule) {
    Totals totals;
    for (const Step& step : schedule.steps) {
        if (step.kind == Kind::send) ++totals.messages, totals.sent += step.bytes();
        if (step.kind == Kind::transform && schedule.stages[step.stage].axes.none()) ++totals.copy_kernels;
    }
    for (const auto& [buffer, bytes] : schedule.own_bytes) totals.memory += bytes;
    return totals;
}

// Calls visit(offset) for each 8-byte word that a step reads, or writes.
void for_each_word(const Step& step, bool is_write, const std::function<void(Index)>& visit) {
    Index start = (is_write ? step.to : step.from).offset, run = step.run_bytes;
    std::vector<std::pair<Index, Index>> loops;
    for (const Loop& loop : step.loops) loops.emplace_back(loop.count, is_write ? loop.to_pitch : loop.from_pitch);
    if (const Problem& problem = step.problem; step.kind == Kind::transform) {
        run = bytes_of(problem, (is_write ? problem.out : problem.in).format);
        for (const Axis& axis : problem.axes)
            loops.emplace_back((is_write ? output_count : input_count)(problem, axis),
                               run * (is_write ? axis.out_stride : axis.in_stride));
    }
    loops.emplace_back(run / 8, 8);
    const auto walk = [&](const auto& self, std::size_t level, Index offset) -> void {
        if (level == loops.size()) return visit(offset);
        for (Index i = 0; i < loops[level].first; ++i) self(self, level + 1, offset + i * loops[level].second);
    };
    walk(walk, 0, start);
}

// For each step, which others are sure to have finished when it starts.
std::vector<std::vector<bool>> finished_before(const std::vector<Step>& steps) {
    std::vector<std::vector<bool>> before(steps.size(), std::vector<bool>(steps.size()));
    std::map<std::pair<int, int>, int> latest_on_lane;
    for (int index = 0; index < std::ssize(steps); ++index) {
        std::vector<int> waits = steps[index].waits;
        if (!steps[index].is_message()) {
            const auto [latest, is_first] = latest_on_lane.try_emplace({steps[index].device, steps[index].lane}, index);
            if (!is_first) waits.push_back(std::exchange(latest->second, index));
        }
        for (const int earlier : waits) {
            before[index][earlier] = true;
            for (int other = 0; other < earlier; ++other)
                before[index][other] = before[index][other] || before[earlier][other];
        }
    }
    return before;
}

// Follows every word of memory through the steps. Empty if no two can race.
std::string find_race(const Problem& problem, const Schedule& schedule) {
    struct Word {
        int writer = -1;
        std::vector<int> readers;
    };
    const auto before = finished_before(schedule.steps);
    std::map<std::pair<Buffer, Index>, Word> words;
    std::string race;
    for (int index = 0; index < std::ssize(schedule.steps); ++index) {
        const Step& step = schedule.steps[index];
        const auto fail = [&](const char* what) { race = "step " + std::to_string(index) + what; };
        const auto access = [&](bool is_write, bool is_scratch) {
            Buffer buffer = (is_write && !is_scratch ? step.to : step.from).buffer;
            const bool is_input = buffer.memory == Memory::input;
            const auto size = schedule.own_bytes.find(buffer);
            if (is_input && is_write && !problem.in_place && !problem.may_overwrite_input)
                fail(" overwrites the input");
            if (buffer.memory == Memory::borrowed || (is_input && problem.in_place)) buffer.memory = Memory::output;
            for_each_word(step, is_write && !is_scratch, [&](Index offset) {
                Word& word = words[{buffer, offset}];
                const auto is_over = [&](int other) { return other < 0 || other == index || before[index][other]; };
                if (size != schedule.own_bytes.end() && offset >= size->second) fail(" runs past a buffer");
                if (!is_write && !is_input && word.writer < 0) fail(" reads what nothing has written");
                if (!is_over(word.writer)) fail(" does not wait for the writer");
                if (is_write && !std::ranges::all_of(word.readers, is_over)) fail(" does not wait for a reader");
                is_write ? void(word = {index, {}}) : word.readers.push_back(index);
            });
        };
        if (step.kind != Kind::gate && step.kind != Kind::receive) access(false, false);
        if (step.problem.may_overwrite_input) access(true, true);
        if (step.kind != Kind::gate && step.kind != Kind::send) access(true, false);
        const auto awaits_it = [&](const auto& earlier) { return earlier[index]; };
        if (step.kind != Kind::gate && std::ranges::none_of(before, awaits_it)) fail(" is never waited for");
    }
    return race;
}

std::vector<Index> message_sizes(const Schedule& schedule, Kind kind, int peer) {
    std::vector<Index> sizes;
    for (const Step& step : schedule.steps)
        if (step.kind == kind && step.peer == peer) sizes.push_back(step.bytes());
    return sizes;
}

TEST(Schedule, EveryAccessWaitsForThoseItConflictsWith) {
    int chunked = 0;
    for (int seed = 0; seed < 400; ++seed) {
        const int ranks = 1 + seed % 3;
        const Fields fields = fields_of(random_fields(seed, ranks, 1 + seed / 3 % 4));
        std::vector<Schedule> all;
        for (int rank = 0; rank < ranks; ++rank) {
            all.push_back(make_schedule(fields, {rank, (seed / 12 + rank) % 2 == 0, seed % 5 == 0 ? 1 << 16 : 16}));
            ASSERT_EQ(find_race(fields.problem, all.back()), "") << "seed " << seed << ", rank " << rank;
        }
        for (int from = 0; from < ranks; ++from)
            for (int to = 0; to < ranks; ++to)
                ASSERT_EQ(message_sizes(all[from], Kind::send, to), message_sizes(all[to], Kind::receive, from))
                    << seed;
        chunked += std::ranges::any_of(all[0].routes, [](const Route& route) { return route.chunks > 2; });
    }
    EXPECT_GT(chunked, 100);
}

TEST(Schedule, TheRaceCheckMissesNoWaitOfATransformOrASend) {
    const Fields fields = fields_of(problem_of({4, 8, 16, 1}), {1, 1, 2, 1}, {1, 2, 1, 1});
    const Schedule whole = make_schedule(fields, {.message_bytes = 16});
    int removed = 0;
    for (std::size_t index = 0; index < whole.steps.size(); ++index) {
        const Step& step = whole.steps[index];
        if (step.waits.empty() || (step.kind != Kind::transform && step.kind != Kind::send)) continue;
        Schedule broken = whole;
        broken.steps[index].waits.clear();
        EXPECT_NE(find_race(fields.problem, broken), "") << index;
        ++removed;
    }
    EXPECT_GE(removed, 6);
}

TEST(Schedule, TakesTheFewestExchangesAndGathersOnlyOneLongLine) {
    struct Case {
        std::vector<Index> lengths;
        Point in, out;
        std::size_t exchanges, fewest_parts;
    };
    for (const auto& [lengths, in, out, exchanges, fewest_parts] :
         std::vector<Case>{{{64, 64, 64, 8}, {1, 1, 1, 4}, {1, 1, 1, 4}, 0, 4},  // by batch
                           {{64, 64, 64, 1}, {1, 1, 4, 1}, {1, 1, 4, 1}, 2, 4},  // slabs, and back
                           {{64, 64, 64, 1}, {2, 2, 2, 1}, {2, 2, 2, 1}, 3, 8},  // cubes, through slabs twice
                           {{64, 64, 64, 8}, {2, 2, 2, 1}, {2, 2, 2, 1}, 2, 8},  // cubes, through whole transforms
                           {{64, 64, 64, 1}, {1, 4, 4, 1}, {4, 4, 1, 1}, 2, 16},
                           {{64, 64, 64, 1}, {1, 4, 4, 1}, {1, 4, 4, 1}, 2, 16},
                           {{16, 16, 16, 1}, {4, 4, 4, 1}, {4, 4, 4, 1}, 4, 64},  // too many for slabs
                           {{64, 64, 1}, {2, 1, 1, 1}, {2, 1, 1, 1}, 2, 2},
                           {{4096, 1}, {4, 1, 1, 1}, {4, 1, 1, 1}, 2, 1}}) {
        const Schedule schedule = make_schedule(fields_of(problem_of(lengths), in, out), {});
        SCOPED_TRACE(testing::PrintToString(std::tuple(lengths, in, out)));
        EXPECT_EQ(schedule.routes.size(), exchanges);
        std::size_t parts = SIZE_MAX;
        for (const Stage& stage : schedule.stages) parts = std::min(parts, stage.parts.size());
        EXPECT_EQ(parts, fewest_parts);
        EXPECT_EQ(totals_of(schedule).copy_kernels, 0);
    }
}

TEST(Schedule, TransposedSlabsSendEachElementOnceWithinThreeShares) {
    for (int variant = 0; variant < 4 * 2 * 3 * 3; ++variant) {
        const Index length = Index{64} << variant / 24 * 2;
        Problem problem = problem_of({length, length, length, 1}, static_cast<rocfft_transform_type>(variant % 4));
        problem.in_place = variant / 4 % 2 == 1;
        const Order order = std::array{natural, Order{0, 2, 1, 3}, Order{2, 0, 1, 3}}[variant / 8 % 3];
        const Schedule schedule = make_schedule(fields_of(problem, {1, 1, 4, 1}, {1, 4, 1, 1}, order), {.rank = 1});
        const Index share = domain(problem, Format::interleaved).volume() / 4 * 16;
        const Totals totals = totals_of(schedule);
        SCOPED_TRACE(variant);
        EXPECT_EQ(schedule.routes.size(), 1);
        EXPECT_EQ(totals.sent, share / 4 * 3);
        EXPECT_EQ(totals.copy_kernels, 0);
        std::size_t work = 0;
        for (const Step& step : schedule.steps)
            if (step.kind == Kind::transform)
                work = std::max(work, make_plan(step.problem, gpu_target("gfx90a")).work_bytes);
        EXPECT_LE((problem.in_place ? 1 : 2) * share + totals.memory + static_cast<Index>(work), 3 * share);
    }
}

TEST(Schedule, MoreExchangesTakeTwoSharesOfBuffers) {
    for (const Point& grid : {Point{1, 1, 64, 1}, {1, 8, 8, 1}, {4, 4, 4, 1}}) {
        for (const bool in_place : {false, true}) {
            Problem problem = problem_of({512, 512, 512, 1});
            problem.in_place = in_place;
            EXPECT_LE(totals_of(make_schedule(fields_of(problem, grid, grid), {})).memory,
                      2 * Index{512} * 512 * 8 * 16);
        }
    }
}

TEST(Schedule, AChunkIsComputedWhileTheOneBeforeTravels) {
    const Schedule schedule = make_schedule(fields_of(problem_of({256, 256, 256, 1}), {1, 1, 4, 1}, {1, 4, 1, 1}), {});
    const auto before = finished_before(schedule.steps);
    Index overlapped = 0;
    for (std::size_t send = 0; send < schedule.steps.size(); ++send) {
        bool has_company = false;
        for (std::size_t other = 0; other < schedule.steps.size(); ++other)
            has_company |=
                schedule.steps[other].kind == Kind::transform && !before[send][other] && !before[other][send];
        overlapped += schedule.steps[send].kind == Kind::send && has_company;
    }
    // All but the last chunk, to each of three peers.
    EXPECT_GE(schedule.routes[0].chunks, 4);
    EXPECT_EQ(overlapped, 3 * (schedule.routes[0].chunks - 1));
}

TEST(Schedule, CutsMessagesThatMpiCouldNotCount) {
    const Schedule schedule =
        make_schedule(fields_of(problem_of({Index{1} << 32, 1}), {2, 1, 1, 1}, {2, 1, 1, 1}), {.rank = 1});
    const std::vector<Index> sizes = message_sizes(schedule, Kind::send, 0);
    EXPECT_EQ(sizes, std::vector<Index>(32, most_message_bytes));
}

// It also prints the table of docs/distributed.md.
TEST(Schedule, OneOf4096RanksPlansAGridOf4096Cubed) {
    constexpr Index share = Index{4096} * 4096 * 16;
    struct Case {
        const char* name;
        Point in, out;
        std::size_t exchanges;
        Index most_peers;
    };
    for (const auto& [name, in, out, exchanges, most_peers] :
         {Case{"pencils to transposed pencils", {1, 64, 64, 1}, {64, 64, 1, 1}, 2, 2 * 63},
          Case{"slabs to transposed slabs", {1, 1, 4096, 1}, {1, 4096, 1, 1}, 1, 4095},
          Case{"cubes to cubes", {16, 16, 16, 1}, {16, 16, 16, 1}, 3, 256 + 4095 + 256}}) {
        const Fields fields = fields_of(problem_of({4096, 4096, 4096, 1}), in, out);
        const auto start = std::chrono::steady_clock::now();
        check_tiling(fields);
        const Schedule schedule = make_schedule(fields, {.rank = 1234});
        const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        const Totals totals = totals_of(schedule);
        std::set<std::pair<int, int>> peers;
        for (const Step& step : schedule.steps)
            if (step.kind == Kind::send) peers.emplace(step.stage, step.peer);
        std::cout << name << ": " << exchanges << " exchanges, " << totals.sent << " bytes in " << totals.messages
                  << " messages, " << totals.memory << " bytes of buffers, planned in " << time.count() << " ms\n";
        EXPECT_EQ(schedule.routes.size(), exchanges);
        EXPECT_LE(totals.sent, static_cast<Index>(exchanges) * share);
        EXPECT_LE(std::ssize(peers), most_peers);
        EXPECT_LE(totals.memory, 2 * share);
    }
}

}  // namespace
}  // namespace splitfft::distributed
