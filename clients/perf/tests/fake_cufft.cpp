// cuFFT cannot run on the simulator. This has its declarations and its documented layouts, and computes with the
// reference, so that the benchmark's calls are tried before they meet a GPU. On lengths that are multiples of 5,
// FAKE_CUFFT_TROUBLE makes it `crash`, stay `idle`, `refuse`, or crash and `ruin` every later process in that folder.
#include <cufftXt.h>

#include <cstdlib>
#include <cstring>
#include <fstream>

#include "common/reference.h"

using namespace client;

namespace {

std::vector<Transform> plans;

void set_strides(Transform& transform, End end, const long long* embed, long long stride, long long distance) {
    for (std::size_t axis = 0; axis < transform.rank(); ++axis) {
        transform.axes[axis].*stride_member(end) = stride;
        stride *= embed[transform.rank() - 1 - axis];
    }
    transform.axes.back().*stride_member(end) = distance;
}

bool is_real(cudaDataType type) { return type == CUDA_R_16F || type == CUDA_R_32F || type == CUDA_R_64F; }

}  // namespace

cufftResult cufftCreate(cufftHandle* handle) {
    if (std::ifstream("ruined")) return CUFFT_INTERNAL_ERROR;
    *handle = int(plans.size());
    plans.emplace_back();
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle /*plan*/) { return CUFFT_SUCCESS; }

// NOLINTBEGIN(readability-identifier-naming): the parameters have the header's names.
cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                                long long idist, cudaDataType inputtype, long long* onembed, long long ostride,
                                long long odist, cudaDataType outputtype, long long batch, size_t* workSize,
                                cudaDataType executiontype) {
    // NOLINTEND(readability-identifier-naming)
    if (is_real(executiontype) || (inputtype != executiontype && outputtype != executiontype))
        return CUFFT_INVALID_TYPE;
    const auto type = is_real(inputtype)    ? rocfft_transform_type_real_forward
                      : is_real(outputtype) ? rocfft_transform_type_real_inverse
                                            : rocfft_transform_type_complex_forward;
    Transform& transform = plans.at(plan) =
        make_transform(type, {std::reverse_iterator(n + rank), std::reverse_iterator(n)}, batch);
    if (executiontype == CUDA_C_64F) transform.precision = rocfft_precision_double;
    if (executiontype == CUDA_C_16F) transform.precision = rocfft_precision_half;
    if (inembed != nullptr && onembed != nullptr) {
        set_strides(transform, End::input, inembed, istride, idist);
        set_strides(transform, End::output, onembed, ostride, odist);
    }
    *workSize = 0;
    return CUFFT_SUCCESS;
}

cufftResult cufftXtExec(cufftHandle plan, void* input, void* output, int direction) {
    Transform transform = plans.at(plan);
    transform.in_place = input == output;
    if (!transform.has(rocfft_ext_axis_real) && direction == CUFFT_INVERSE)
        transform.operation = rocfft_ext_operation_inverse;
    if (const char* trouble = std::getenv("FAKE_CUFFT_TROUBLE"); trouble && transform.axes[0].length % 5 == 0) {
        const std::string kind = trouble;
        if (kind == "ruin") std::ofstream("ruined") << '\n';
        if (kind == "ruin" || kind == "crash") std::abort();
        return kind == "refuse" ? CUFFT_NOT_SUPPORTED : CUFFT_SUCCESS;
    }
    const std::size_t alignment = 2 * layout_of(transform, End::input).scalar_bytes();
    if ((std::uintptr_t(input) | std::uintptr_t(output)) % alignment != 0) return CUFFT_INVALID_VALUE;
    HostArray in(layout_of(transform, End::input)), out(layout_of(transform, End::output));
    std::memcpy(in.planes[0].data(), input, in.planes[0].size());
    out.write(reference(transform, in.read()));
    std::memcpy(output, out.planes[0].data(), out.planes[0].size());
    return CUFFT_SUCCESS;
}
