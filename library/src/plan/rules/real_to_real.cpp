// A DCT or DST as a Fourier transform between maps and weights, with FFTW's definitions. Below, w(n) is exp(-2 pi i /
// n).
#include "plan/search.h"

namespace splitfft::rules {
namespace {

struct Reduction {
    AxisKind kind;
    Index length;
    Operation operation = Operation::forward;
    std::array<std::array<IndexMap, 2>, 2> maps;  // for each side, of the real and the imaginary parts
    std::array<std::optional<Table>, 2> weights = {};
    double scale = 1;
};

constexpr Segment ascending(Index begin, Index end, Index origin = 0) { return {begin, end, origin, 1, false}; }
constexpr IndexMap one(Segment segment) { return {segment, {}}; }
constexpr Table roots(Index order, Index count, Index first = 0, Index step = 1) {
    return {.length = order, .count = count, .first = first, .step = step};
}

// Makhoul's order: the even elements upwards, then the odd ones downwards. Element j then has the phase of 4 i + 1 in
// place of 2 j + 1, which is that of a Fourier transform over i.
IndexMap evens_then_odds(Index n, bool odds_negated = false) {
    return {{0, (n + 1) / 2, 0, 2, false}, {(n + 1) / 2, n, 2 * n - 1, -2, odds_negated}};
}

// The real part of the spectrum of the even extension.
Reduction cosine_1(Index n) {
    const Index length = 2 * (n - 1);
    return {.kind = AxisKind::halved,
            .length = length,
            .maps = {{{IndexMap{ascending(0, n), {n, length, length, -1, false}}}, {one(ascending(0, n))}}}};
}

// Minus the imaginary part of the spectrum of the odd extension.
Reduction sine_1(Index n) {
    const Index length = 2 * (n + 1);
    return {.kind = AxisKind::halved,
            .length = length,
            .maps = {{{IndexMap{ascending(1, n + 1, -1), {n + 2, length, length - 1, -1, true}}},
                      {IndexMap{}, one({1, n + 1, -1, 1, true})}}}};
}

// Y[k] - i Y[n - k] = 2 w(4n)^k V[k]
Reduction cosine_2(Index n) {
    return {.kind = AxisKind::halved,
            .length = n,
            .maps = {{{evens_then_odds(n)}, {one(ascending(0, n / 2 + 1)), one({1, (n + 1) / 2, n, -1, true})}}},
            .weights = {std::nullopt, roots(4 * n, n / 2 + 1)},
            .scale = 2};
}

// Its transpose: the Hermitian spectrum is w(4n)^k (x[k] + i x[n - k]).
Reduction cosine_3(Index n) {
    return {.kind = AxisKind::halved,
            .length = n,
            .operation = Operation::inverse,
            .maps = {{{one(ascending(0, n / 2 + 1)), one({1, n / 2 + 1, n, -1, false})}, {evens_then_odds(n)}}},
            .weights = {roots(4 * n, n / 2 + 1), std::nullopt}};
}

// The phase w(8n)^((4j + 1)(4k + 1)) or, for odd n, w(8n)^((4j + 1)(2k + 1)), split among two weights and a transform.
Reduction cosine_4(Index n) {
    if (n % 2 != 0)
        return {.kind = AxisKind::complex,
                .length = n,
                .maps = {{{evens_then_odds(n, true)}, {one(ascending(0, n))}}},
                .weights = {roots(2 * n, n), roots(8 * n, n, 1, 2)},
                .scale = 2};
    const IndexMap evens = one({0, n / 2, 0, 2, false});
    return {.kind = AxisKind::complex,
            .length = n / 2,
            .maps = {{{evens, one({0, n / 2, n - 1, -2, false})}, {evens, one({0, n / 2, n - 1, -2, true})}}},
            .weights = {roots(8 * n, n / 2, 1, 4), roots(2 * n, n / 2)},
            .scale = 2};
}

// A DST is the DCT of its type with the odd elements of one side negated and the other side reversed.
Reduction as_sine(Reduction reduction, Index n, End alternating) {
    for (const End end : {source, destination}) {
        for (IndexMap& map : reduction.maps[end]) {
            for (Segment* segment : {&map.first, &map.second}) {
                if (end == alternating)
                    segment->negated ^= segment->origin % 2 != 0;
                else
                    *segment = {segment->begin, segment->end, n - 1 - segment->origin, -segment->step,
                                segment->negated};
            }
        }
    }
    return reduction;
}

Reduction reduce(AxisKind kind, Index n) {
    switch (kind) {
        case AxisKind::dct1:
            return cosine_1(n);
        case AxisKind::dct2:
            return cosine_2(n);
        case AxisKind::dct3:
            return cosine_3(n);
        case AxisKind::dct4:
            return cosine_4(n);
        case AxisKind::dst1:
            return sine_1(n);
        case AxisKind::dst2:
            return as_sine(cosine_2(n), n, source);
        case AxisKind::dst3:
            return as_sine(cosine_3(n), n, destination);
        default:
            return as_sine(cosine_4(n), n, source);
    }
}

}  // namespace

void real_to_real(const Task& task, Search& search) {
    const std::vector<int> order = transform_axes(task);
    if (order.size() != 1 || !is_real_to_real(task.axes[order[0]].kind)) return;
    Task fourier = task;
    TaskAxis& axis = fourier.axes[order[0]];
    const Reduction reduction = reduce(axis.kind, axis.length);
    axis.kind = reduction.kind;
    axis.length = reduction.length;
    fourier.operation = reduction.operation;
    fourier.ports[destination].scale *= reduction.scale;
    for (const End end : {source, destination}) {
        map_axis(fourier, end, order[0], reduction.maps[end]);
        if (const Segment& imaginary = reduction.maps[end][1].first; imaginary.begin < imaginary.end) {
            fourier.ports[end].format = Format::two_reals;
            fourier.ports[end].offsets[1] = fourier.ports[end].offsets[0];
        }
        if (std::optional<Table> weights = reduction.weights[end]) {
            weights->precision = task.arithmetic;
            fourier.stages[end] = {Stage{.kind = StageKind::weigh,
                                         .index = end == source ? StageIndex::input : StageIndex::output,
                                         .length = weights->count,
                                         .table = *weights}};
        }
    }
    search.offer_sequence({fourier});
}

}  // namespace splitfft::rules
