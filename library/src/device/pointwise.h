// The stages that change each value on its own, on a GPU. `Stage` has the members of a StageRecipe.
#pragma once

#include "stages.h"
#include "tile.h"

namespace splitfft {

// Reads like an array of complex values. Told that they are constant, NVRTC would keep a convolution's twiddles in
// registers from its first transform to its second, and spill.
template <class T>
struct TableView {
    const void* entries;

    template <class I>
    SPLITFFT_INLINE Complex<T> at(Offset<I> offset) const {
        const Pair<T> pair = load_pair<false, T>(offset.address(entries, 2 * sizeof(T)));
        return {pair.x, pair.y};
    }
    template <class I>
    SPLITFFT_INLINE Complex<T> operator[](I index) const {
        return at(Offset<I>{0, index});
    }
};

constexpr Form stage_index_form(StageIndex index) { return index == StageIndex::input ? in_index : out_index; }
constexpr Form stage_cofactor_form(StageIndex index) { return index == StageIndex::input ? in_cofactor : out_cofactor; }

template <class T, class Stage, class Arguments, int Rank, class I>
SPLITFFT_INLINE Complex<T> apply_stage(Stage stage, const Arguments& arguments, const Tile<Rank, I>& tile,
                                       const Point<Rank>& point, Complex<T> value) {
    if (stage.kind == StageKind::conjugate) return conjugate(value);
    if (stage.kind == StageKind::filter)
        return value * TableView<T>{arguments.filter}.at(tile.offset(filter_offset, point));

    const TableView<T> table{arguments.tables[stage.table]};
    const Index* numbers = arguments.stage_numbers + stage.numbers;
    I index = 0, cofactor = 0;
    if (stage.index == StageIndex::coordinate) {
        Offset<int> place{stage.axis == point.axis ? point.shift : 0, 0};
        unrolled<0, Rank>([&](auto a)
                              SPLITFFT_LAMBDA { place.own += a.value == stage.axis ? point.coordinates[a.value] : 0; });
        if (stage.kind == StageKind::weigh) return value * table.at(place);
        index = I(place.total());
    } else if (stage.index == StageIndex::input) {
        index = tile.index(in_index, point);
        cofactor = tile.index(in_cofactor, point);
    } else {
        index = tile.index(out_index, point);
        cofactor = tile.index(out_cofactor, point);
    }
    if (stage.kind == StageKind::weigh) return value * table[smaller(index, I(numbers[0] - 1))];
    if (stage.kind == StageKind::twiddle) return value * two_level_root(table, int(numbers[0]), index * cofactor);
    return is_own_mirror(cofactor, I(numbers[1])) ? one_sided(value, index, I(numbers[0])) : value;
}

// The twiddles of one butterfly's values, which lie `spacing` apart from `first` on. Table lookups are scattered, so it
// makes only about 2 sqrt(R) of them, and each twiddle is a product of two.
template <class Stage, class T, int R, class Arguments, int Rank, class I>
SPLITFFT_INLINE void twiddle_item(const Arguments& arguments, const Tile<Rank, I>& tile, const Point<Rank>& first,
                                  int spacing, Complex<T> (&values)[R]) {
    constexpr int group = R > 9 ? 4 : R > 4 ? 3 : 1;
    constexpr Form index_form = stage_index_form(Stage::index);
    const TableView<T> table{arguments.tables[Stage::table]};
    const int shift = int(arguments.stage_numbers[Stage::numbers]);
    const I cofactor = tile.index(stage_cofactor_form(Stage::index), first);
    const I start = tile.index(index_form, first) * cofactor,
            step = spacing * tile.steps[first.axis][index_form] * cofactor;
    Complex<T> within[group], leading;
    SPLITFFT_UNROLL
    for (int r = 1; r < group; ++r) within[r] = two_level_root(table, shift, r * step);
    SPLITFFT_UNROLL
    for (int r = 0; r < R; ++r) {
        if (r % group == 0) leading = two_level_root(table, shift, start + r * step);
        values[r] = values[r] * (r % group == 0 ? leading : leading * within[r % group]);
    }
}

}  // namespace splitfft
