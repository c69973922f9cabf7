#include "spread_array.h"

#include <algorithm>
#include <cstring>

namespace splitfft::hipfft {

using rocfft::check;

// Packed, with the batch last.
struct SpreadArray::Brick {
    std::vector<std::size_t> lower, upper, strides;
    std::size_t elements = 1;
};

SpreadArray::SpreadArray(const Shape& shape, const std::vector<int>& gpus, hipfftXtSubFormat format)
    : shape_(shape), gpus_(gpus), format_(format) {
    inner_.nGPUs = static_cast<int>(gpus.size());
    for (std::size_t gpu = 0; gpu < gpus.size(); ++gpu) {
        for (const bool is_shuffled : {false, true}) {
            for (const bool is_real : {false, !shape.elements.is_complex()}) {
                const Arrangement one{is_real, true, is_shuffled};
                inner_.size[gpu] =
                    std::max(inner_.size[gpu], brick(one, gpu, gpus.size()).elements * element_bytes(one));
            }
        }
        const rocfft::DeviceScope scope(gpus[gpu]);
        inner_.GPUs[gpu] = gpus[gpu];
        inner_.data[gpu] = memory_.emplace_back(allocate(inner_.size[gpu])).data();
    }
    outer_ = {0, &inner_, HIPLIB_FORMAT_HIPFFT, format, this};
    const bool is_output = format == HIPFFT_XT_FORMAT_OUTPUT;
    arrangement_ = {is_output ? shape.elements.real_output : shape.elements.real_input,
                    format >= HIPFFT_XT_FORMAT_INPLACE, is_output || format == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED};
}

SpreadArray& SpreadArray::behind(void* descriptor, const Shape& shape, const std::vector<int>& gpus) {
    require(descriptor != nullptr && static_cast<hipLibXtDesc*>(descriptor)->libDescriptor != nullptr,
            HIPFFT_INVALID_VALUE);
    auto& array = *static_cast<SpreadArray*>(static_cast<hipLibXtDesc*>(descriptor)->libDescriptor);
    const auto key = [](const Shape& s) {
        return std::tuple(s.lengths, s.batch, s.elements.precision, s.elements.is_complex());
    };
    require(key(array.shape_) == key(shape) && array.gpus_ == gpus, HIPFFT_INVALID_VALUE);
    return array;
}

// In place, the results stay where the one exchange has put them.
Arrangement SpreadArray::result_arrangement(bool is_real, bool in_place) const {
    const bool exchanges = in_place && shape_.batch == 1 && shape_.lengths.size() > 1;
    return {is_real, arrangement_.is_padded, arrangement_.is_shuffled != exchanges};
}

void SpreadArray::set_arrangement(const Arrangement& arrangement) {
    arrangement_ = arrangement;
    if (arrangement.is_padded)
        outer_.subFormat = arrangement.is_shuffled ? HIPFFT_XT_FORMAT_INPLACE_SHUFFLED : HIPFFT_XT_FORMAT_INPLACE;
}

std::size_t SpreadArray::element_bytes(const Arrangement& arrangement) const {
    const rocfft_precision precision = shape_.elements.precision;
    return (precision == rocfft_precision_half     ? 2
            : precision == rocfft_precision_single ? 4
                                                   : 8) *
           (arrangement.is_real ? 1 : 2);
}

SpreadArray::Brick SpreadArray::brick(const Arrangement& arrangement, std::size_t which, std::size_t count) const {
    const std::size_t rank = shape_.lengths.size(), halved = shape_.lengths[0] / 2 + 1;
    const std::size_t cut = shape_.batch > 1 ? rank : arrangement.is_shuffled && rank > 1 ? rank - 2 : rank - 1;
    Brick brick{std::vector<std::size_t>(rank + 1), shape_.lengths, {}};
    brick.upper.push_back(shape_.batch);
    if (!shape_.elements.is_complex() && !arrangement.is_real) brick.upper[0] = halved;
    const std::size_t each = brick.upper[cut] / count, rest = brick.upper[cut] % count;
    brick.lower[cut] = each * which + std::min(which, rest);
    brick.upper[cut] = brick.lower[cut] + each + (which < rest ? 1 : 0);
    for (std::size_t axis = 0; axis <= rank; ++axis) {
        const bool is_padded = axis == 0 && arrangement.is_real && arrangement.is_padded && (cut != 0 || count == 1);
        brick.strides.push_back(brick.elements);
        brick.elements *= is_padded ? 2 * halved : brick.upper[axis] - brick.lower[axis];
    }
    return brick;
}

rocfft::FieldHandle SpreadArray::field(const Arrangement& arrangement) const {
    auto field = rocfft::create<rocfft::FieldHandle>(rocfft_field_create);
    for (std::size_t gpu = 0; gpu < gpus_.size(); ++gpu) {
        const Brick own = brick(arrangement, gpu, gpus_.size());
        const auto handle = rocfft::create<rocfft::BrickHandle>(rocfft_brick_create, own.lower.data(), own.upper.data(),
                                                                own.strides.data(), own.lower.size(), gpus_[gpu]);
        check(rocfft_field_add_brick(field.get(), handle.get()));
    }
    return field;
}

// Each brick crosses the bus in one piece, and the host sorts its rows.
void SpreadArray::copy(char* host, const Layout& layout, bool to_host) {
    const Brick whole = brick(arrangement_, 0, 1);
    std::vector<std::size_t> strides = whole.strides;
    if (!layout.strides.empty()) {
        strides = layout.strides;
        strides.push_back(layout.distance != 0 ? layout.distance : strides.back() * whole.upper[strides.size() - 1]);
    }
    const std::size_t bytes = element_bytes(arrangement_);
    for (std::size_t gpu = 0; gpu < gpus_.size(); ++gpu) {
        const Brick own = brick(arrangement_, gpu, gpus_.size());
        if (own.elements == 0) continue;
        const rocfft::DeviceScope scope(gpus_[gpu]);
        std::vector<char> staged(own.elements * bytes);
        if (to_host) check(rocfft_ext_memcpy(staged.data(), inner_.data[gpu], staged.size()));
        const auto walk = [&](const auto& self, std::size_t axis, char* all, char* part) -> void {
            const std::size_t extent = own.upper[axis] - own.lower[axis];
            const std::size_t run = axis == 0 && strides[0] == 1 ? extent : 1;
            for (std::size_t i = 0; i < extent; i += run) {
                char* const outer = all + (own.lower[axis] + i) * strides[axis] * bytes;
                char* const inner = part + i * own.strides[axis] * bytes;
                if (axis > 0)
                    self(self, axis - 1, outer, inner);
                else
                    std::memcpy(to_host ? outer : inner, to_host ? inner : outer, run * bytes);
            }
        };
        walk(walk, strides.size() - 1, host, staged.data());
        if (!to_host) check(rocfft_ext_memcpy(inner_.data[gpu], staged.data(), staged.size()));
    }
}

// New input goes where the array first took it, whatever has happened in place since.
void SpreadArray::copy_from_host(const Shape& plan, void* host) {
    const bool is_output = format_ == HIPFFT_XT_FORMAT_OUTPUT;
    set_arrangement({is_output ? plan.elements.real_output : plan.elements.real_input, arrangement_.is_padded,
                     is_output || format_ == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED});
    copy(static_cast<char*>(host), is_output ? plan.out : plan.in, false);
}

void SpreadArray::copy_to_host(const Shape& plan, void* host) {
    const bool is_output = plan.elements.is_complex() ? format_ != HIPFFT_XT_FORMAT_INPUT
                                                      : arrangement_.is_real == plan.elements.real_output;
    copy(static_cast<char*>(host), is_output ? plan.out : plan.in, true);
}

void SpreadArray::copy_from(SpreadArray& other) {
    const Brick whole = brick(other.arrangement_, 0, 1);
    const Layout layout{{whole.strides.begin(), whole.strides.end() - 1}, whole.strides.back()};
    std::vector<char> host(whole.elements * element_bytes(other.arrangement_));
    other.copy(host.data(), layout, true);
    set_arrangement({other.arrangement_.is_real, arrangement_.is_padded, arrangement_.is_shuffled});
    copy(host.data(), layout, false);
}

}  // namespace splitfft::hipfft
