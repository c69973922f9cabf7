/* hipFFT's extended interface: callbacks, and plans by element type, half precision included. */
#ifndef HIPFFTXT_H_
#define HIPFFTXT_H_

#include "hipfft.h"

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

/* One pointer for each of the plan's devices. */
HIPFFT_EXPORT hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void** workArea);

#ifdef __cplusplus
}
#endif

#endif
