#include "common/token.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "common/words.h"

namespace client {
namespace {

constexpr std::array<std::string_view, 2> domains{"complex", "real"}, directions{"forward", "inverse"},
    switches{"off", "on"};
constexpr std::array<std::string_view, 5> array_types{"CI", "CP", "R", "HI", "HP"};
constexpr double token_scale = 0.1239;

class Reader {
  public:
    explicit Reader(std::string_view token) : words_(split(token, '_')) {}

    bool is_done() const { return next_ == words_.size(); }

    std::string_view word() {
        if (is_done()) throw std::invalid_argument("the token ends too soon");
        return words_[next_++];
    }

    void expect(std::string_view wanted) { index_of(word(), {&wanted, 1}, "word"); }

    bool takes(std::string_view wanted) {
        const bool is_next = !is_done() && words_[next_] == wanted;
        next_ += is_next ? 1 : 0;
        return is_next;
    }

    int small_number() {
        const std::size_t number = parse_size(word());
        if (number > 1 << 20)
            throw std::invalid_argument(fmt::format("{} is too large for a rank or a device", number));
        return static_cast<int>(number);
    }

    Sizes numbers() {
        Sizes sizes{parse_size(word())};
        while (!is_done() && words_[next_].find_first_of("0123456789") == 0) sizes.push_back(parse_size(word()));
        return sizes;
    }

  private:
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
};

Brick read_brick(Reader& reader, std::size_t axes) {
    const auto list = [&](std::string_view key) {
        reader.expect(key);
        const Sizes sizes = reader.numbers();
        if (sizes.size() != axes)
            throw std::invalid_argument(fmt::format("a brick's {} needs {} numbers, the batch's first", key, axes));
        return reversed(sizes);
    };
    Brick brick{list("lower"), list("upper"), list("stride"), reader.takes("rank") ? reader.small_number() : 0};
    reader.expect("dev");
    brick.device = reader.small_number();
    return brick;
}

// Empty for a side without a field.
std::string field_words(const char* key, const Placing& placing) {
    std::string text = placing.bricks.empty() ? "" : key;
    for (const Brick& brick : placing.bricks) {
        text += fmt::format("_brick_lower_{}_upper_{}_stride_{}{}_dev_{}", join(reversed(brick.lower), "_"),
                            join(reversed(brick.upper), "_"), join(reversed(brick.strides), "_"),
                            brick.rank != 0 ? fmt::format("_rank_{}", brick.rank) : "", brick.device);
    }
    return text;
}

void read_side(Reader& reader, Transform& transform, End end, std::string_view key) {
    if (key.substr(1) == "stride") {
        set_list(transform, stride_member(end), reversed(reader.numbers()), key);
        set_array_type(transform, end, named<rocfft_array_type>(reader.word(), array_types, "array type"));
    } else if (key.substr(1) == "field") {
        while (reader.takes("brick"))
            transform.placing(end).bricks.push_back(read_brick(reader, transform.axes.size()));
    } else if (key.substr(1) == "dist") {
        transform.axes.back().*stride_member(end) = parse_size(reader.word());
    } else if (key.substr(1) == "offset") {
        set_offsets(transform.placing(end), reader.numbers());
    } else {
        throw std::invalid_argument(fmt::format("'{}' is not a part of a token", key));
    }
}

}  // namespace

Transform parse_token(std::string_view token) {
    Reader reader(token);
    const std::size_t domain = index_of(reader.word(), domains, "domain");
    const auto type = static_cast<rocfft_transform_type>(2 * domain + index_of(reader.word(), directions, "direction"));
    reader.expect("len");
    const Sizes lengths = reversed(reader.numbers());
    if (lengths.size() > 3) throw std::invalid_argument("a token has at most 3 lengths");
    Transform transform = make_transform(type, lengths);
    transform.precision = named<rocfft_precision>(reader.word(), precision_names, "precision");
    transform.in_place = named<bool>(reader.word(), placement_names, "placement");
    reader.expect("batch");
    transform.axes.back().length = parse_size(reader.word());
    while (!reader.is_done()) {
        const std::string_view key = reader.word();
        if (key == "CB")
            transform.callbacks = true;
        else if (key == "scale")
            transform.scale = token_scale;
        else if (key == "multigpu" || key == "multiGPU")
            transform.devices = std::max(reader.small_number(), 1);
        else if (key == "autoallocation")
            transform.auto_allocation = named<bool>(reader.word(), switches, key);
        else if (key.starts_with('i') || key.starts_with('o'))
            read_side(reader, transform, key[0] == 'i' ? End::input : End::output, key);
        else
            throw std::invalid_argument(fmt::format("'{}' is not a part of a token", key));
    }
    return transform;
}

std::string token_of(const Transform& transform) {
    const Transform full = with_explicit_strides(transform);
    const int type = transform_type(full);
    const auto list = [&](std::size_t rocfft_ext_axis::* member) { return join(reversed(full.list(member)), "_"); };
    return fmt::format(
        "{}_{}_len_{}_{}_{}_batch_{}_istride_{}_{}_ostride_{}_{}_idist_{}_odist_{}_ioffset_{}_{}_ooffset_{}_{}{}{}{}",
        domains.at(type / 2), directions.at(type % 2), list(&rocfft_ext_axis::length),
        precision_names.at(full.precision), placement_names.at(full.in_place ? 1 : 0), full.batch(),
        list(&rocfft_ext_axis::in_stride), array_types.at(array_type(full, End::input)),
        list(&rocfft_ext_axis::out_stride), array_types.at(array_type(full, End::output)), full.axes.back().in_stride,
        full.axes.back().out_stride, full.in.offsets[0], full.in.offsets[1], full.out.offsets[0], full.out.offsets[1],
        field_words("_ifield", full.in) + field_words("_ofield", full.out), full.callbacks ? "_CB" : "",
        full.scale != 1 ? "_scale" : "");
}

}  // namespace client
