#include "common/spread_job.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "common/reference.h"

namespace client {

using rocfft::check;

namespace {

void add_field(const std::vector<Brick>& bricks, int rank, rocfft_plan_description description, End end) {
    const auto field = rocfft::create<rocfft::FieldHandle>(rocfft_field_create);
    for (const Brick& brick : bricks) {
        if (brick.rank != rank) continue;
        const auto handle =
            rocfft::create<rocfft::BrickHandle>(rocfft_brick_create, brick.lower.data(), brick.upper.data(),
                                                brick.strides.data(), brick.lower.size(), brick.device);
        check(rocfft_field_add_brick(field.get(), handle.get()));
    }
    if (std::ranges::count(bricks, rank, &Brick::rank) == 0) return;
    check((end == End::input ? rocfft_plan_description_add_infield : rocfft_plan_description_add_outfield)(
        description, field.get()));
}

// Calls visit(number in the share, number in the whole) for each element of a share.
template <typename Visit>
void for_each_element(const Layout& whole, const Sizes& lower, Layout share, Visit visit) {
    std::exclusive_scan(whole.extents.begin(), whole.extents.end(), share.strides.begin(), std::size_t{1},
                        std::multiplies());
    const std::size_t start = std::inner_product(lower.begin(), lower.end(), share.strides.begin(), std::size_t{0});
    std::size_t number = 0;
    share.for_each([&](std::size_t offset) { visit(number++, start + offset); });
}

}  // namespace

std::vector<Brick> grid_bricks(const Transform& transform, End end, const Sizes& grid, int devices) {
    const Layout whole = layout_of(transform, end);
    std::vector<Brick> bricks(std::reduce(grid.begin(), grid.end(), std::size_t{1}, std::multiplies()));
    for (std::size_t number = 0; number < bricks.size(); ++number) {
        Brick& brick = bricks[number];
        brick.rank = static_cast<int>(number) / devices;
        brick.device = static_cast<int>(number) % devices;
        for (std::size_t axis = 0, rest = number, stride = 1; axis < grid.size(); rest /= grid[axis++]) {
            const std::size_t extent = whole.extents[axis], which = rest % grid[axis];
            brick.lower.push_back(extent * which / grid[axis]);
            brick.upper.push_back(extent * (which + 1) / grid[axis]);
            brick.strides.push_back(stride);
            // Real rows that have room for their spectra are transformed in place without a copy.
            const bool is_padded = axis == 0 && whole.real && transform.in_place && grid[0] == 1;
            stride *= is_padded ? extent / 2 * 2 + 2 : brick.upper[axis] - brick.lower[axis];
        }
    }
    return bricks;
}

rocfft::PlanHandle make_spread_plan(const Transform& transform, const Ranks& ranks, const std::string& target) {
    const rocfft::DescriptionHandle description = describe(transform);
    for (const End end : {End::input, End::output})
        add_field(transform.placing(end).bricks, ranks.rank(), description.get(), end);
    ranks.attach_to(description.get());
    if (!target.empty()) check(rocfft_ext_plan_description_set_target(description.get(), target.c_str()));
    return make_plan(transform, description.get());
}

SpreadJob::SpreadJob(const Transform& transform, const Ranks& ranks)
    : transform_(transform),
      ranks_(ranks),
      plan_(make_spread_plan(transform, ranks)),
      shares_{own_shares(End::input), own_shares(End::output)} {
    for (std::size_t index = 0; transform.in_place && index < shares_[0].size(); ++index) {
        Bytes &in = shares_[0][index].array.planes[0], &out = shares_[1][index].array.planes[0];
        in = out = in.size() > out.size() ? in : out;
    }
    for (const End end : {End::input, End::output}) {
        for (Share& share : shares(end)) {
            if (end == End::input) share.array.fill_random(buffers(end).size());
            if (end == End::output && transform.in_place) continue;
            const rocfft::DeviceScope scope(share.device);
            buffers(end).push_back(memory_.emplace_back(share.array.planes[0].size()).data());
        }
    }
    if (transform.in_place) pointers_[1] = pointers_[0];
    upload();
}

std::vector<SpreadJob::Share> SpreadJob::own_shares(End end) const {
    Layout layout = layout_of(transform_, end);
    const std::vector<Brick>& bricks = transform_.placing(end).bricks;
    std::vector<Share> own;
    if (bricks.empty()) own.push_back({Sizes(layout.extents.size()), rocfft::current_device(), HostArray(layout)});
    for (const Brick& brick : bricks) {
        if (brick.rank != ranks_.rank()) continue;
        layout.placing = {};
        layout.strides = brick.strides;
        std::ranges::transform(brick.upper, brick.lower, layout.extents.begin(), std::minus());
        own.push_back({brick.lower, brick.device, HostArray(layout)});
    }
    return own;
}

void SpreadJob::upload(End end) {
    for (std::size_t index = 0; index < shares(end).size(); ++index) {
        const Share& share = shares(end)[index];
        const Bytes& bytes = share.array.planes[0];
        const rocfft::DeviceScope scope(share.device);
        check(rocfft_ext_memcpy(buffers(end)[index], bytes.data(), bytes.size()));
    }
}

HostArray SpreadJob::download(End end, std::size_t index) {
    HostArray array = shares(end)[index].array;
    const rocfft::DeviceScope scope(shares(end)[index].device);
    check(rocfft_ext_memcpy(array.planes[0].data(), buffers(end)[index], array.planes[0].size()));
    return array;
}

void SpreadJob::upload() { upload(End::input); }

void SpreadJob::execute() {
    check(rocfft_execute(plan(), buffers(End::input).data(),
                         transform_.in_place ? nullptr : buffers(End::output).data(), nullptr));
}

Verdict SpreadJob::verify() {
    HostArray whole(layout_of(transform_, End::input));
    whole.fill_random(1);
    const Values input = whole.read(), expected = reference(transform_, input);
    for (Share& share : shares(End::input)) {
        Values values(share.array.layout.count());
        for_each_element(whole.layout, share.lower, share.array.layout,
                         [&](std::size_t own, std::size_t all) { values[own] = input[all]; });
        share.array.write(values);
    }
    upload(End::output);
    upload();
    execute();

    // With the others' elements taken as right, the ranks' squared errors add up to that of the whole.
    Values actual = expected;
    bool gaps_written = false, input_overwritten = false;
    for (std::size_t index = 0; index < shares(End::output).size(); ++index) {
        HostArray output = download(End::output, index);
        const Values values = output.read();
        for_each_element(layout_of(transform_, End::output), shares(End::output)[index].lower, output.layout,
                         [&](std::size_t own, std::size_t all) { actual[all] = values[own]; });
        output.erase();
        if (transform_.in_place) {
            output.layout = shares(End::input)[index].array.layout;
            output.erase();
        }
        gaps_written |= !output.is_blank();
    }
    for (std::size_t index = 0; !transform_.in_place && index < shares(End::input).size(); ++index) {
        HostArray after = download(End::input, index);
        input_overwritten |= !transform_.overwrite_input && after.planes != shares(End::input)[index].array.planes;
        after.erase();
        gaps_written |= !after.is_blank();
    }
    return {std::sqrt(ranks_.sum(std::pow(error_in_epsilons(actual, expected, transform_.precision), 2))),
            ranks_.sum(input_overwritten) > 0, ranks_.sum(gaps_written) > 0};
}

}  // namespace client
