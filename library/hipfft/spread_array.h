// What stands behind a hipLibXtDesc: one brick on each of a plan's GPUs.
#pragma once

#include <hipfft/hipfftXt.h>

#include <compare>

#include "shape.h"

namespace splitfft::hipfft {

struct Arrangement {
    bool is_real = false;
    bool is_padded = false;    // real rows have room for their spectra
    bool is_shuffled = false;  // one transform is cut along its second slowest axis instead of its slowest

    auto operator<=>(const Arrangement&) const = default;
};

class SpreadArray {
  public:
    // With room for every arrangement.
    SpreadArray(const Shape& shape, const std::vector<int>& gpus, hipfftXtSubFormat format);
    SpreadArray(const SpreadArray&) = delete;

    // The array behind a descriptor, which must suit a plan of that shape on those GPUs.
    static SpreadArray& behind(void* descriptor, const Shape& shape, const std::vector<int>& gpus);

    hipLibXtDesc* descriptor() { return &outer_; }
    void** pointers() { return inner_.data; }
    const Arrangement& arrangement() const { return arrangement_; }
    // What a transform with real or complex results would leave here.
    Arrangement result_arrangement(bool is_real, bool in_place) const;
    void set_arrangement(const Arrangement& arrangement);
    rocfft::FieldHandle field(const Arrangement& arrangement) const;

    // The host's array is in natural order, with the layout that the plan gives that side.
    void copy_from_host(const Shape& plan, void* host);
    void copy_to_host(const Shape& plan, void* host);
    void copy_from(SpreadArray& other);

  private:
    struct Brick;
    Brick brick(const Arrangement& arrangement, std::size_t which, std::size_t count) const;
    std::size_t element_bytes(const Arrangement& arrangement) const;
    void copy(char* host, const Layout& layout, bool to_host);

    Shape shape_;
    std::vector<int> gpus_;
    hipfftXtSubFormat format_;
    Arrangement arrangement_;
    hipXtDesc inner_{};
    hipLibXtDesc outer_{};
    std::vector<rocfft::Buffer<std::byte>> memory_;
};

}  // namespace splitfft::hipfft
