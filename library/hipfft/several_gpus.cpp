// The entry points for plans and arrays on several GPUs.
#include <algorithm>

#include "handle.h"

using namespace splitfft::hipfft;

// NOLINTBEGIN(readability-identifier-naming): the parameters have the interface's names.
namespace {

SpreadArray& array_behind(hipfftHandle plan, void* descriptor) {
    return SpreadArray::behind(descriptor, plan->plan().shape(), plan->plan().gpus());
}

hipfftResult execute_as(std::optional<hipfftType> type, hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                        int direction = 0) {
    const auto execute = [&] {
        plan->plan(type).execute(array_behind(plan, input), array_behind(plan, output), direction, plan->stream);
    };
    return guard(plan, execute, HIPFFT_EXEC_FAILED);
}

}  // namespace

hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int* gpus) {
    return guard(plan, [&] {
        require(count > 0 && count <= MAX_HIP_DESCRIPTOR_GPUS && gpus != nullptr, HIPFFT_INVALID_VALUE);
        int devices = 0;
        rocfft::check(rocfft_ext_get_device_count(&devices));
        require(std::all_of(gpus, gpus + count, [&](int gpu) { return gpu >= 0 && gpu < devices; }),
                HIPFFT_INVALID_DEVICE);
        require(!plan->made, HIPFFT_INVALID_PLAN);
        plan->options.gpus.assign(gpus, gpus + count);
    });
}

hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc** desc, hipfftXtSubFormat format) {
    return guard(plan, [&] {
        const Plan& made = plan->plan();
        require(!made.gpus().empty(), HIPFFT_INVALID_PLAN);
        require(desc != nullptr && static_cast<unsigned>(format) < HIPFFT_FORMAT_UNDEFINED, HIPFFT_INVALID_VALUE);
        require(format != HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED, HIPFFT_NOT_SUPPORTED);
        *desc = (new SpreadArray(made.shape(), made.gpus(), format))->descriptor();
    });
}

hipfftResult hipfftXtFree(hipLibXtDesc* desc) {
    return guard([&] { delete (desc != nullptr ? static_cast<SpreadArray*>(desc->libDescriptor) : nullptr); });
}

hipfftResult hipfftXtMemcpy(hipfftHandle plan, void* dest, void* src, hipfftXtCopyType type) {
    const auto copy = [&] {
        const Shape& shape = plan->plan().shape();
        require(dest != nullptr && src != nullptr && static_cast<unsigned>(type) < HIPFFT_COPY_UNDEFINED,
                HIPFFT_INVALID_VALUE);
        if (type == HIPFFT_COPY_HOST_TO_DEVICE)
            array_behind(plan, dest).copy_from_host(shape, src);
        else if (type == HIPFFT_COPY_DEVICE_TO_HOST)
            array_behind(plan, src).copy_to_host(shape, dest);
        else
            array_behind(plan, dest).copy_from(array_behind(plan, src));
    };
    return guard(plan, copy, HIPFFT_INTERNAL_ERROR);
}

hipfftResult hipfftXtExecDescriptor(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output, int direction) {
    return execute_as({}, plan, input, output, direction);
}

hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output, int direction) {
    return execute_as(HIPFFT_C2C, plan, input, output, direction);
}

hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
    return execute_as(HIPFFT_R2C, plan, input, output);
}

hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
    return execute_as(HIPFFT_C2R, plan, input, output);
}

hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output, int direction) {
    return execute_as(HIPFFT_Z2Z, plan, input, output, direction);
}

hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
    return execute_as(HIPFFT_D2Z, plan, input, output);
}

hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
    return execute_as(HIPFFT_Z2D, plan, input, output);
}
// NOLINTEND(readability-identifier-naming)
