/* An array that is spread over several GPUs. hipfftXt.h has the functions. */
#ifndef HIPLIBXT_H_
#define HIPLIBXT_H_

#include <stddef.h>

#define MAX_HIP_DESCRIPTOR_GPUS 64

typedef struct hipXtDesc_t {
    int version;
    int nGPUs;
    int GPUs[MAX_HIP_DESCRIPTOR_GPUS];
    void* data[MAX_HIP_DESCRIPTOR_GPUS];
    size_t size[MAX_HIP_DESCRIPTOR_GPUS]; /* in bytes */
    void* hipXtState;
} hipXtDesc;

typedef enum hiplibFormat_t { HIPLIB_FORMAT_HIPFFT, HIPLIB_FORMAT_UNDEFINED } hiplibFormat;

typedef struct hipLibXtDesc_t {
    int version;
    hipXtDesc* descriptor;
    hiplibFormat library;
    int subFormat; /* a hipfftXtSubFormat */
    void* libDescriptor;
} hipLibXtDesc;

#endif
