// The entry points for handles, their options, execution and the version.
#include <hipfft/hipfftXt.h>
#include <rocfft/rocfft-version.h>

#include <array>
#include <cmath>

#include "handle.h"

using namespace splitfft::hipfft;

// NOLINTBEGIN(readability-identifier-naming): the parameters have the interface's names.
namespace {

hipfftResult execute_as(std::optional<hipfftType> type, hipfftHandle plan, void* input, void* output,
                        int direction = 0) {
    return guard(plan, [&] { plan->plan(type).execute(input, output, direction, plan->stream); }, HIPFFT_EXEC_FAILED);
}

// The type's bits are: store, real, double. Half precision has no types of its own.
Callback& callback_of(Plan& plan, hipfftXtCallbackType type) {
    const Elements& elements = plan.shape().elements;
    const bool is_store = (type & 4) != 0, is_real = (type & 2) != 0, is_double = (type & 1) != 0;
    require(static_cast<unsigned>(type) < HIPFFT_CB_UNDEFINED &&
                is_real == (is_store ? elements.real_output : elements.real_input) &&
                elements.precision == (is_double ? rocfft_precision_double : rocfft_precision_single),
            HIPFFT_INVALID_VALUE);
    return is_store ? plan.store : plan.load;
}

template <typename T>
T& result_at(T* pointer) {
    require(pointer != nullptr, HIPFFT_INVALID_VALUE);
    return *pointer;
}

}  // namespace

hipfftResult hipfftCreate(hipfftHandle* plan) {
    return guard([&] {
        result_at(plan) = nullptr;
        *plan = new hipfftHandle_t;
    });
}

hipfftResult hipfftDestroy(hipfftHandle plan) {
    return guard([&] { delete plan; });
}

hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int autoAllocate) {
    return guard(plan, [&] { plan->options.allocates_work_area = autoAllocate != 0; });
}

hipfftResult hipfftExtPlanScaleFactor(hipfftHandle plan, double scalefactor) {
    return guard(plan, [&] {
        require(std::isfinite(scalefactor), HIPFFT_INVALID_VALUE);
        plan->options.scale = scalefactor;
    });
}

hipfftResult hipfftGetSize(hipfftHandle plan, size_t* workSize) {
    return guard(plan, [&] { plan->report_work_bytes(&result_at(workSize)); });
}

hipfftResult hipfftSetWorkArea(hipfftHandle plan, void* workArea) {
    return guard(plan, [&] {
        if (plan->made) plan->made->set_work_area(workArea);
    });
}

hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void** workArea) {
    return workArea != nullptr ? hipfftSetWorkArea(plan, workArea[0]) : HIPFFT_INVALID_VALUE;
}

hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream) {
    return guard(plan, [&] { plan->stream = stream; });
}

hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** callbacks, hipfftXtCallbackType cbtype,
                                 void** callbackData) {
    return guard(plan, [&] {
        callback_of(plan->plan(), cbtype) = {callbacks != nullptr ? callbacks[0] : nullptr,
                                             callbackData != nullptr ? callbackData[0] : nullptr};
    });
}

hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType cbtype) {
    return hipfftXtSetCallback(plan, nullptr, cbtype, nullptr);
}

hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType cbtype, size_t sharedSize) {
    return guard(plan, [&] {
        callback_of(plan->plan(), cbtype);
        require(sharedSize == 0, HIPFFT_INVALID_VALUE);
    });
}

hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction) {
    return execute_as({}, plan, input, output, direction);
}

hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex* idata, hipfftComplex* odata, int direction) {
    return execute_as(HIPFFT_C2C, plan, idata, odata, direction);
}

hipfftResult hipfftExecR2C(hipfftHandle plan, hipfftReal* idata, hipfftComplex* odata) {
    return execute_as(HIPFFT_R2C, plan, idata, odata);
}

hipfftResult hipfftExecC2R(hipfftHandle plan, hipfftComplex* idata, hipfftReal* odata) {
    return execute_as(HIPFFT_C2R, plan, idata, odata);
}

hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleComplex* odata, int direction) {
    return execute_as(HIPFFT_Z2Z, plan, idata, odata, direction);
}

hipfftResult hipfftExecD2Z(hipfftHandle plan, hipfftDoubleReal* idata, hipfftDoubleComplex* odata) {
    return execute_as(HIPFFT_D2Z, plan, idata, odata);
}

hipfftResult hipfftExecZ2D(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleReal* odata) {
    return execute_as(HIPFFT_Z2D, plan, idata, odata);
}

hipfftResult hipfftGetVersion(int* version) {
    return guard(
        [&] { result_at(version) = 10000 * rocfft_version_major + 100 * rocfft_version_minor + rocfft_version_patch; });
}

hipfftResult hipfftGetProperty(hipfftLibraryPropertyType type, int* value) {
    return guard([&] {
        constexpr std::array parts{rocfft_version_major, rocfft_version_minor, rocfft_version_patch};
        require(static_cast<unsigned>(type) < parts.size(), HIPFFT_INVALID_TYPE);
        result_at(value) = parts[type];
    });
}
// NOLINTEND(readability-identifier-naming)
