#include "spread.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "common/spread_job.h"
#include "common/words.h"

using namespace client;

namespace rider {
namespace {

// By default, whole transforms if there are enough to go round; else slabs in, and slabs of the next axis out.
Sizes grid_of(const Options& options, End end, std::size_t bricks) {
    const std::size_t rank = options.transform.rank();
    const Sizes& given = end == End::input ? options.in_grid : options.out_grid;
    Sizes grid = reversed(given);
    grid.resize(rank + 1, 1);
    if (given.empty()) {
        grid[options.transform.batch() >= bricks ? rank
             : end == End::input || rank == 1    ? rank - 1
                                                 : rank - 2] = bricks;
        return grid;
    }
    double product = 1;
    for (const std::size_t count : given) product *= static_cast<double>(count);
    if (given.size() != rank || product != static_cast<double>(bricks)) {
        throw std::invalid_argument(fmt::format(
            "the grid {} needs one number for each of {} lengths, with a product of {}: --ngpus times the ranks",
            join(given, " "), rank, bricks));
    }
    return grid;
}

// Ranks take the devices in turn. The CPU is one device, which takes all the bricks.
void add_grids(Options& options, const Ranks& ranks) {
    const Transform& given = options.transform;
    if (!is_packed(given) || given.in.offsets != Placing{}.offsets || given.out.offsets != Placing{}.offsets)
        throw std::invalid_argument("the bricks of --ngpus and of ranks are packed: give no strides or offsets");
    const int each = static_cast<int>(options.transform.devices);
    int devices = each;
    if (options.target.empty()) rocfft::check(rocfft_ext_get_device_count(&devices));
    if (each > devices && current_backend() != rocfft_ext_backend_cpu)
        throw std::invalid_argument(fmt::format("--ngpus is {}, but there are {} devices", each, devices));
    for (const End end : {End::input, End::output}) {
        std::vector<Brick>& bricks = options.transform.placing(end).bricks;
        bricks =
            grid_bricks(options.transform, end, grid_of(options, end, options.transform.devices * ranks.size()), each);
        for (Brick& brick : bricks)
            brick.device = (options.device.value_or(0) + brick.rank * each + brick.device) % devices;
    }
    // The rider's events go there too, or every rank would open the first GPU.
    if (options.target.empty())
        rocfft::check(rocfft_ext_set_device(options.transform.in.bricks.at(ranks.rank() * given.devices).device));
    options.transform.devices = 1;
}

}  // namespace

bool is_spread(const Options& options, const Ranks& ranks) {
    return ranks.size() > 1 || options.transform.devices > 1 || options.transform.has_fields() ||
           !options.in_grid.empty() || !options.out_grid.empty();
}

void spread(Options& options, const Ranks& ranks) {
    const Transform& transform = options.transform;
    if (!is_plain(transform) || transform.callbacks || !options.tuning_file.empty())
        throw std::invalid_argument("several devices or ranks take only plain transforms, without callbacks or --tune");
    if (!transform.has_fields()) add_grids(options, ranks);
    for (const End end : {End::input, End::output}) {
        for (const Brick& brick : transform.placing(end).bricks)
            if (brick.rank >= ranks.size())
                throw std::invalid_argument(
                    fmt::format("a brick is on rank {}, but the last rank is {}", brick.rank, ranks.size() - 1));
    }
}

}  // namespace rider
