/* hipFFT's extended interface: callbacks, plans by element type, half precision included, and several GPUs. */
#ifndef HIPFFTXT_H_
#define HIPFFTXT_H_

#include "hipfft.h"
#include "hiplibxt.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Callbacks: device functions that are called once for each element ---- */

typedef enum hipfftXtCallbackType_t {
    HIPFFT_CB_LD_COMPLEX,
    HIPFFT_CB_LD_COMPLEX_DOUBLE,
    HIPFFT_CB_LD_REAL,
    HIPFFT_CB_LD_REAL_DOUBLE,
    HIPFFT_CB_ST_COMPLEX,
    HIPFFT_CB_ST_COMPLEX_DOUBLE,
    HIPFFT_CB_ST_REAL,
    HIPFFT_CB_ST_REAL_DOUBLE,
    HIPFFT_CB_UNDEFINED
} hipfftXtCallbackType;

typedef hipfftComplex (*hipfftCallbackLoadC)(void* buffer, size_t offset, void* data, void* shared);
typedef hipfftDoubleComplex (*hipfftCallbackLoadZ)(void* buffer, size_t offset, void* data, void* shared);
typedef hipfftReal (*hipfftCallbackLoadR)(void* buffer, size_t offset, void* data, void* shared);
typedef hipfftDoubleReal (*hipfftCallbackLoadD)(void* buffer, size_t offset, void* data, void* shared);

typedef void (*hipfftCallbackStoreC)(void* buffer, size_t offset, hipfftComplex value, void* data, void* shared);
typedef void (*hipfftCallbackStoreZ)(void* buffer, size_t offset, hipfftDoubleComplex value, void* data, void* shared);
typedef void (*hipfftCallbackStoreR)(void* buffer, size_t offset, hipfftReal value, void* data, void* shared);
typedef void (*hipfftCallbackStoreD)(void* buffer, size_t offset, hipfftDoubleReal value, void* data, void* shared);

/* After the plan is made. The type must match that side's elements, and `callbackData` may be null. */
HIPFFT_EXPORT hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** callbacks, hipfftXtCallbackType cbtype,
                                               void** callbackData);
HIPFFT_EXPORT hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType cbtype);
/* Callbacks get no shared memory: only 0 succeeds. */
HIPFFT_EXPORT hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType cbtype,
                                                         size_t sharedSize);

/* ---- Plans by element type. All three types have one precision, and the execution type is complex. ---- */

HIPFFT_EXPORT hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                                long long istride, long long idist, hipDataType inputtype,
                                                long long* onembed, long long ostride, long long odist,
                                                hipDataType outputtype, long long batch, size_t* workSize,
                                                hipDataType executiontype);
HIPFFT_EXPORT hipfftResult hipfftXtGetSizeMany(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                               long long istride, long long idist, hipDataType inputtype,
                                               long long* onembed, long long ostride, long long odist,
                                               hipDataType outputtype, long long batch, size_t* workSize,
                                               hipDataType executiontype);

/* Executes any plan. A real one ignores the direction. */
HIPFFT_EXPORT hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction);

/* ---- Several GPUs ----
 *
 * A batch is shared out by whole transforms. A single transform is cut along its slowest axis, or along the next if
 * the array is shuffled or an OUTPUT. Executing in place turns either cut into the other. */

typedef enum hipfftXtSubFormat_t {
    HIPFFT_XT_FORMAT_INPUT,
    HIPFFT_XT_FORMAT_OUTPUT,
    HIPFFT_XT_FORMAT_INPLACE, /* this and the next pad real rows, on the host too */
    HIPFFT_XT_FORMAT_INPLACE_SHUFFLED,
    HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED, /* not supported */
    HIPFFT_FORMAT_UNDEFINED
} hipfftXtSubFormat;

typedef enum hipfftXtCopyType_t {
    HIPFFT_COPY_HOST_TO_DEVICE,
    HIPFFT_COPY_DEVICE_TO_HOST,
    HIPFFT_COPY_DEVICE_TO_DEVICE,
    HIPFFT_COPY_UNDEFINED
} hipfftXtCopyType;

/* Before the plan is made. The MakePlan calls and hipfftGetSize then write one work size for each GPU, all 0. */
HIPFFT_EXPORT hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int* gpus);

HIPFFT_EXPORT hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc** desc, hipfftXtSubFormat format);
HIPFFT_EXPORT hipfftResult hipfftXtFree(hipLibXtDesc* desc);
/* A device side is a hipLibXtDesc. A host side is the whole array in natural order, in the plan's layout. */
HIPFFT_EXPORT hipfftResult hipfftXtMemcpy(hipfftHandle plan, void* dest, void* src, hipfftXtCopyType type);

/* These return when the transform is done. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptor(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                                  int direction);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                                     int direction);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                                     int direction);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output);
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output);

/* One pointer for each of the plan's devices. */
HIPFFT_EXPORT hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void** workArea);

#ifdef __cplusplus
}
#endif

#endif
