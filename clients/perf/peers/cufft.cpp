// cuFFT through cufftXtMakePlanMany, with its own work area. fake_cufft.cpp checks these calls against its headers.
#include <fmt/core.h>

#include "peers/peer.h"

namespace splitfft::perf {
namespace {

using namespace client;

using Count = long long;
using MakePlanMany = int(int plan, int rank, Count* lengths, Count* in_embed, Count in_stride, Count in_distance,
                         int in_type, Count* out_embed, Count out_stride, Count out_distance, int out_type, Count batch,
                         std::size_t* work_bytes, int execution_type);

// cudaDataType
int data_type(rocfft_precision precision, bool real) { return int{precision} + (real ? 0 : 4); }

void check(const char* call, int status) {
    constexpr int invalid_size = 8, not_implemented = 14, not_supported = 16;
    if (status == 0) return;
    const std::string message = fmt::format("{} returned {}", call, status);
    if (status == invalid_size || status == not_implemented || status == not_supported) throw Unsupported(message);
    throw std::runtime_error(message);
}

// The lengths, slowest first, of an array that has these strides.
std::vector<Count> embedding(const Layout& layout) {
    const std::size_t rank = layout.extents.size() - 1;
    std::vector<Count> lengths{Count(layout.extents[rank - 1])};
    for (std::size_t axis = rank - 1; axis > 0; --axis) {
        const std::size_t outer = layout.strides[axis], inner = layout.strides[axis - 1];
        if (outer % inner != 0 || outer / inner < layout.extents[axis - 1])
            throw Unsupported("the strides do not nest");
        lengths.push_back(Count(outer / inner));
    }
    return lengths;
}

Run plan(void* library, const Transform& transform, const Arrays& arrays) {
    require_bare(transform);
    if (!is_plain(transform) || transform.in.planar || transform.out.planar)
        throw Unsupported("it has no such axes or arrays");
    const Layout in = layout_of(transform, End::input), out = layout_of(transform, End::output);
    for (const Layout& side : {in, out}) {
        if (side.real && side.placing.offsets[0] % 2 != 0)
            throw Unsupported("reals must be aligned like complex values");
    }
    const Sizes fastest_first = transform.lengths();
    std::vector<Count> lengths(fastest_first.rbegin(), fastest_first.rend());
    std::vector<Count> in_embed = embedding(in), out_embed = embedding(out);
    const bool basic = is_packed(transform);  // the basic layout, which it may run faster

    int handle = 0;
    check("cufftCreate", symbol<int(int*)>(library, "cufftCreate")(&handle));
    const std::shared_ptr<void> owner(
        nullptr, [handle, destroy = symbol<int(int)>(library, "cufftDestroy")](void*) { destroy(handle); });
    std::size_t work_bytes = 0;
    check("cufftXtMakePlanMany",
          symbol<MakePlanMany>(library, "cufftXtMakePlanMany")(
              handle, int(lengths.size()), lengths.data(), basic ? nullptr : in_embed.data(), Count(in.strides.front()),
              Count(in.strides.back()), data_type(in.precision, in.real), basic ? nullptr : out_embed.data(),
              Count(out.strides.front()), Count(out.strides.back()), data_type(out.precision, out.real),
              Count(transform.batch()), &work_bytes, data_type(transform.precision, false)));
    return
        [owner, handle, execute = symbol<int(int, void*, void*, int)>(library, "cufftXtExec"),
         input = first_element(transform, arrays, End::input), output = first_element(transform, arrays, End::output),
         sign = transform.operation == rocfft_ext_operation_inverse ? 1 : -1] {
            check("cufftXtExec", execute(handle, input, output, sign));
        };
}

}  // namespace

Planner cufft_planner() {
    void* library = open_from_cuda({"libcufft.so.12", "libcufft.so.11", "libcufft.so.10"});
    return library != nullptr ? std::bind_front(plan, library) : Planner{};
}

}  // namespace splitfft::perf
