// The entry points that make plans and report their work sizes, once for each way to give a shape.
#include <hipfft/hipfftXt.h>

#include "handle.h"

using namespace splitfft::hipfft;

// NOLINTBEGIN(readability-identifier-naming): the parameters have the interface's names.
namespace {

// A failure leaves the handle as it was.
void make(hipfftHandle plan, const Shape& shape, size_t* work_size) {
    plan->made = Plan(shape, plan->options);
    if (work_size != nullptr) plan->report_work_bytes(work_size);
}

void estimate(const Shape& shape, size_t* work_size) {
    require(work_size != nullptr, HIPFFT_INVALID_VALUE);
    *work_size = work_bytes_for(shape);
}

template <typename MakePlan, typename... Arguments>
hipfftResult create_and(MakePlan make_plan, hipfftHandle* plan, Arguments... shape) {
    if (const hipfftResult created = hipfftCreate(plan); created != HIPFFT_SUCCESS) return created;
    const hipfftResult made = make_plan(*plan, shape..., nullptr);
    if (made != HIPFFT_SUCCESS) hipfftDestroy(std::exchange(*plan, nullptr));
    return made;
}

}  // namespace

hipfftResult hipfftPlan1d(hipfftHandle* plan, int nx, hipfftType type, int batch) {
    return create_and(hipfftMakePlan1d, plan, nx, type, batch);
}

hipfftResult hipfftPlan2d(hipfftHandle* plan, int nx, int ny, hipfftType type) {
    return create_and(hipfftMakePlan2d, plan, nx, ny, type);
}

hipfftResult hipfftPlan3d(hipfftHandle* plan, int nx, int ny, int nz, hipfftType type) {
    return create_and(hipfftMakePlan3d, plan, nx, ny, nz, type);
}

hipfftResult hipfftPlanMany(hipfftHandle* plan, int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                            int ostride, int odist, hipfftType type, int batch) {
    return create_and(hipfftMakePlanMany, plan, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch);
}

hipfftResult hipfftMakePlan1d(hipfftHandle plan, int nx, hipfftType type, int batch, size_t* workSize) {
    return guard(plan, [&] { make(plan, packed_shape(elements_of(type), {nx}, batch), workSize); });
}

hipfftResult hipfftMakePlan2d(hipfftHandle plan, int nx, int ny, hipfftType type, size_t* workSize) {
    return guard(plan, [&] { make(plan, packed_shape(elements_of(type), {nx, ny}), workSize); });
}

hipfftResult hipfftMakePlan3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type, size_t* workSize) {
    return guard(plan, [&] { make(plan, packed_shape(elements_of(type), {nx, ny, nz}), workSize); });
}

hipfftResult hipfftMakePlanMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                                int ostride, int odist, hipfftType type, int batch, size_t* workSize) {
    return guard(plan, [&] {
        make(plan, many_shape(elements_of(type), rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch),
             workSize);
    });
}

hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                                  long long idist, long long* onembed, long long ostride, long long odist,
                                  hipfftType type, long long batch, size_t* workSize) {
    return guard(plan, [&] {
        make(plan, many_shape(elements_of(type), rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch),
             workSize);
    });
}

hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                                  long long idist, hipDataType inputtype, long long* onembed, long long ostride,
                                  long long odist, hipDataType outputtype, long long batch, size_t* workSize,
                                  hipDataType executiontype) {
    return guard(plan, [&] {
        make(plan,
             many_shape(elements_of(inputtype, outputtype, executiontype), rank, n, {inembed, istride, idist},
                        {onembed, ostride, odist}, batch),
             workSize);
    });
}

hipfftResult hipfftEstimate1d(int nx, hipfftType type, int batch, size_t* workSize) {
    return guard([&] { estimate(packed_shape(elements_of(type), {nx}, batch), workSize); });
}

hipfftResult hipfftEstimate2d(int nx, int ny, hipfftType type, size_t* workSize) {
    return guard([&] { estimate(packed_shape(elements_of(type), {nx, ny}), workSize); });
}

hipfftResult hipfftEstimate3d(int nx, int ny, int nz, hipfftType type, size_t* workSize) {
    return guard([&] { estimate(packed_shape(elements_of(type), {nx, ny, nz}), workSize); });
}

hipfftResult hipfftEstimateMany(int rank, int* n, int* inembed, int istride, int idist, int* onembed, int ostride,
                                int odist, hipfftType type, int batch, size_t* workSize) {
    return guard([&] {
        estimate(many_shape(elements_of(type), rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch),
                 workSize);
    });
}

hipfftResult hipfftGetSize1d(hipfftHandle /*plan*/, int nx, hipfftType type, int batch, size_t* workSize) {
    return hipfftEstimate1d(nx, type, batch, workSize);
}

hipfftResult hipfftGetSize2d(hipfftHandle /*plan*/, int nx, int ny, hipfftType type, size_t* workSize) {
    return hipfftEstimate2d(nx, ny, type, workSize);
}

hipfftResult hipfftGetSize3d(hipfftHandle /*plan*/, int nx, int ny, int nz, hipfftType type, size_t* workSize) {
    return hipfftEstimate3d(nx, ny, nz, type, workSize);
}

hipfftResult hipfftGetSizeMany(hipfftHandle /*plan*/, int rank, int* n, int* inembed, int istride, int idist,
                               int* onembed, int ostride, int odist, hipfftType type, int batch, size_t* workSize) {
    return hipfftEstimateMany(rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch, workSize);
}

hipfftResult hipfftGetSizeMany64(hipfftHandle /*plan*/, int rank, long long* n, long long* inembed, long long istride,
                                 long long idist, long long* onembed, long long ostride, long long odist,
                                 hipfftType type, long long batch, size_t* workSize) {
    return guard([&] {
        estimate(many_shape(elements_of(type), rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch),
                 workSize);
    });
}

hipfftResult hipfftXtGetSizeMany(hipfftHandle /*plan*/, int rank, long long* n, long long* inembed, long long istride,
                                 long long idist, hipDataType inputtype, long long* onembed, long long ostride,
                                 long long odist, hipDataType outputtype, long long batch, size_t* workSize,
                                 hipDataType executiontype) {
    return guard([&] {
        estimate(many_shape(elements_of(inputtype, outputtype, executiontype), rank, n, {inembed, istride, idist},
                            {onembed, ostride, odist}, batch),
                 workSize);
    });
}
// NOLINTEND(readability-identifier-naming)
