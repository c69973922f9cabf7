#include "plan/gpu/banks.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "plan/gpu/steps.h"
#include "plan/numbers.h"

namespace splitfft {
namespace {

constexpr int bank_row_bytes = 128;  // what shared memory serves in a cycle
constexpr int groups_sampled = 6;
constexpr int widest_group = bank_row_bytes / 4;

int points_left(const Step& step, int rank) {
    const TileNumbers extents = result_extents(step);
    return std::reduce(extents.begin(), extents.begin() + rank, 1, std::multiplies{});
}

// Some groups of threads that shared memory serves together, each with the place of its item's last value.
std::vector<TileNumbers> sample(const Step& step, int rank, bool results, int group) {
    const int items = item_count(step, rank), groups = divide_up(items, group);
    std::vector<TileNumbers> places;
    for (int g = 0; g < groups_sampled; ++g) {
        const int first = (g * (groups / groups_sampled) + g) % groups * group;
        for (int item = first; item < first + group; ++item) {
            TileNumbers& place = places.emplace_back();
            for (int i = 0, rest = std::min(item, items - 1); i < rank; rest /= step.extents[step.order[i++]])
                place[step.order[i]] = rest % step.extents[step.order[i]];
            int& j = place[step.axis];
            if (step.kind == StepKind::butterfly && results) j = first_result(step.span, step.radix, j);
        }
    }
    return places;
}

class ExchangeSearch {
  public:
    ExchangeSearch(const Step& writer, const Step& reader, int rank, int word_bytes, int most_words)
        : writer_(writer),
          rank_(rank),
          group_(bank_row_bytes / word_bytes),
          most_words_(most_words),
          places_(sample(writer, rank, true, group_)) {
        const std::vector<TileNumbers> reads = sample(reader, rank, false, group_);
        places_.insert(places_.end(), reads.begin(), reads.end());
        for (const Step* step : {&writer, &reader}) improve(step->order);
    }

    const Exchange& exchange() const { return best_; }
    int words() const { return words_; }

  private:
    struct Gaps {
        int in_line = 0;      // after each block of a transform's results
        TileNumbers after{};  // after each axis, in the layout's order
        int swizzle = 0;
    };

    // One kind of gap at a time; a swizzle only helps where gaps do not fit, since it costs instructions.
    void improve(const int* order) {
        Gaps gaps;
        double cost = consider(order, gaps);
        const auto vary = [&](int& field, int count) {
            int chosen = field;
            for (int value = 1; value < count && cost > ideal + 0.02; ++value) {
                field = value;
                if (const double trial = consider(order, gaps); trial < cost)
                    std::tie(cost, chosen) = std::pair{trial, value};
            }
            field = chosen;
        };
        const bool mid_transform = writer_.kind == StepKind::butterfly && writer_.span * writer_.radix < writer_.length;
        if (mid_transform) vary(gaps.in_line, group_);
        for (int i = 0; i + 1 < rank_; ++i) vary(gaps.after[i], group_);
        if (mid_transform && rank_ > 1) vary(gaps.in_line, group_);
        gaps = {};
        vary(gaps.swizzle, 12);
    }

    double consider(const int* order, const Gaps& gaps) {
        Exchange exchange{{}, writer_.span * writer_.radix, 0, gaps.swizzle, gaps.swizzle > 0 ? group_ - 1 : 0};
        const TileNumbers extents = result_extents(writer_);
        int words = 1;
        for (int i = 0; i < rank_; ++i) {
            const int axis = order[i];
            exchange.pitches[axis] = words;
            words *= extents[axis];
            if (axis == writer_.axis) {
                exchange.pad = gaps.in_line;
                words += gaps.in_line * (extents[axis] / exchange.block);
            }
            words += gaps.after[i];
        }
        if (gaps.swizzle > 0) words = round_up(words, group_);
        if (words > most_words_) return hopeless;
        const double cost = cycles(exchange) + (gaps.swizzle > 0 ? 1.2 : 0) + 0.01 * words / most_words_;
        if (cost < cost_) std::tie(cost_, best_, words_) = std::tuple{cost, exchange, words};
        return cost;
    }

    // The mean for one group.
    double cycles(const Exchange& exchange) const {
        int total = 0;
        for (auto place = places_.begin(); place != places_.end(); place += group_) {
            std::array<int, widest_group> depths{};
            int last = -1;
            for (int lane = 0; lane < group_; ++lane) {
                const int address =
                    swizzled(exchange, exchange_offset(exchange, writer_.axis, rank_, place[lane].data()));
                if (std::exchange(last, address) != address) ++depths[address & (group_ - 1)];
            }
            total += std::ranges::max(depths);
        }
        return total / (2.0 * groups_sampled);
    }

    static constexpr double ideal = 1, hopeless = 1e9;
    const Step& writer_;
    int rank_, group_, most_words_;
    std::vector<TileNumbers> places_;
    Exchange best_{};
    int words_ = 0;
    double cost_ = hopeless;
};

}  // namespace

int least_exchange_words(const Recipe& recipe) {
    int words = 0;
    for (int s = 1; s < recipe.step_count; ++s)
        if (!recipe.steps[s].in_registers) words = std::max(words, points_left(recipe.steps[s - 1], recipe.rank));
    return words;
}

int lay_out_exchanges(Recipe& recipe, int word_bytes, int most_words) {
    int words = 0;
    for (int s = 1; s < recipe.step_count; ++s) {
        if (recipe.steps[s].in_registers) continue;
        const ExchangeSearch search(recipe.steps[s - 1], recipe.steps[s], recipe.rank, word_bytes, most_words);
        recipe.steps[s - 1].exchange = search.exchange();
        words = std::max(words, search.words());
    }
    return words;
}

int lay_out_any_length_exchanges(Recipe& recipe) {
    int words = 0;
    for (int s = 0; s + 1 < recipe.step_count; ++s) {
        Step& step = recipe.steps[s];
        // These kernels write what is dropped too.
        const int length = step.length + (step.kind == StepKind::split_real ? 1 : 0), lines = step.extents[1];
        step.exchange.pitches[0] = step.order[0] == 0 ? 1 : lines;
        step.exchange.pitches[1] = step.order[0] == 0 ? length : 1;
        words = std::max(words, length * lines);
    }
    return round_up(words, 16);
}

}  // namespace splitfft
