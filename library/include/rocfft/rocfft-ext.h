/* What splitfft adds to the rocFFT interface. All of it works on AMD GPUs, NVIDIA GPUs and the CPU unless it says
 * otherwise. */
#ifndef ROCFFT_EXT_H
#define ROCFFT_EXT_H

#include "rocfft.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Why this thread's latest failed call failed, in a sentence; "" if none has. Valid until its next failure. */
ROCFFT_EXPORT const char* rocfft_ext_last_error(void);

/* ---- Back ends and devices ---- */

typedef enum rocfft_ext_backend_e {
    /* ROCFFT_BACKEND, else the GPU runtime that the process uses, else any that has a device, else the CPU. */
    rocfft_ext_backend_default,
    rocfft_ext_backend_hip,
    rocfft_ext_backend_cuda,
    rocfft_ext_backend_cpu
} rocfft_ext_backend;

/* For the whole process. Fails if the back end has no device. Plans and memory stay where they were made. */
ROCFFT_EXPORT rocfft_status rocfft_ext_set_backend(rocfft_ext_backend backend);
/* Never gives rocfft_ext_backend_default. */
ROCFFT_EXPORT rocfft_status rocfft_ext_get_backend(rocfft_ext_backend* backend);

ROCFFT_EXPORT rocfft_status rocfft_ext_get_device_count(int* count);
/* The calling thread's current device, which it shares with the GPU runtime. */
ROCFFT_EXPORT rocfft_status rocfft_ext_set_device(int device);
ROCFFT_EXPORT rocfft_status rocfft_ext_get_device(int* device);

typedef struct rocfft_ext_device_info_s {
    char name[256];  /* the product's name */
    char target[32]; /* such as "gfx90a", "sm_90" or "cpu" */
    size_t free_bytes;
} rocfft_ext_device_info;

/* Describes the current device. */
ROCFFT_EXPORT rocfft_status rocfft_ext_get_device_info(rocfft_ext_device_info* info);

/* ---- Memory, streams and events, so that one program runs on every back end ----
 *
 * They are made on the current device, and are the GPU runtime's own pointers and handles. A null stream is the
 * default one. Freeing or destroying null does nothing. */

ROCFFT_EXPORT rocfft_status rocfft_ext_malloc(void** memory, size_t bytes);
ROCFFT_EXPORT rocfft_status rocfft_ext_free(void* memory);
/* Between any two of host and device memory. The first is on the default stream, and waits. */
ROCFFT_EXPORT rocfft_status rocfft_ext_memcpy(void* to, const void* from, size_t bytes);
ROCFFT_EXPORT rocfft_status rocfft_ext_memcpy_async(void* to, const void* from, size_t bytes, void* stream);
ROCFFT_EXPORT rocfft_status rocfft_ext_synchronize(void* stream);

ROCFFT_EXPORT rocfft_status rocfft_ext_stream_create(void** stream);
ROCFFT_EXPORT rocfft_status rocfft_ext_stream_destroy(void* stream);

ROCFFT_EXPORT rocfft_status rocfft_ext_event_create(void** event);
ROCFFT_EXPORT rocfft_status rocfft_ext_event_destroy(void* event);
ROCFFT_EXPORT rocfft_status rocfft_ext_event_record(void* event, void* stream);
/* Waits for `stop`. */
ROCFFT_EXPORT rocfft_status rocfft_ext_event_elapsed(double* milliseconds, void* start, void* stop);

/* ---- More options for a description ---- */

typedef enum rocfft_ext_effort_e {
    rocfft_ext_effort_default, /* ROCFFT_PLAN_EFFORT, else normal */
    rocfft_ext_effort_instant, /* never compile: slower kernels, for programs that plan thousands of lengths */
    rocfft_ext_effort_normal   /* compile the kernels that no store has */
} rocfft_ext_effort;

ROCFFT_EXPORT rocfft_status rocfft_ext_plan_description_set_effort(rocfft_plan_description description,
                                                                   rocfft_ext_effort effort);

/* If `allowed`, an out-of-place transform may use its input as scratch, which often saves the work buffer. The input
 * must then be real memory of its full size, even with a load callback. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_description_set_overwrite_input(rocfft_plan_description description,
                                                                            int allowed);

/* NumPy's names. N is the product of the transformed lengths, where a DCT or DST of n points counts as 2 n, but DCT-I
 * as 2 (n - 1) and DST-I as 2 (n + 1). */
typedef enum rocfft_ext_normalization_e {
    rocfft_ext_normalization_none,
    rocfft_ext_normalization_backward, /* the inverse is divided by N */
    rocfft_ext_normalization_ortho,    /* both are divided by the root of N */
    rocfft_ext_normalization_forward   /* the forward transform is divided by N */
} rocfft_ext_normalization;

/* The scale factor applies as well. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_description_set_normalization(rocfft_plan_description description,
                                                                          rocfft_ext_normalization normalization);

/* GPUs only: a callback as C++ source text, which is compiled into the kernel. `function` names a __device__ function
 * in `source` with the signature given in rocfft.h. Null `source` clears it. If it does not compile, rocfft_plan_create
 * fails and rocfft_ext_last_error() has the compiler's message. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_description_set_load_source(rocfft_plan_description description,
                                                                        const char* source, const char* function);
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_description_set_store_source(rocfft_plan_description description,
                                                                         const char* source, const char* function);
/* What those functions get as `cb_data`. */
ROCFFT_EXPORT rocfft_status rocfft_ext_execution_info_set_source_data(rocfft_execution_info info, void* load_data,
                                                                      void* store_data);

/* Plans on paper for a target such as "gfx90a", "sm_90" or "cpu": no GPU is needed and nothing is compiled. Such a plan
 * can be explained and gives its work buffer's size, but does not execute. Null goes back to the current device. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_description_set_target(rocfft_plan_description description,
                                                                   const char* target);

/* The plan's passes, kernels and bytes moved, for people to read. Valid until this thread's next such call. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_explain(rocfft_plan plan, const char** text);

/* ---- Tuning ----
 *
 * Settings are a JSON object on one line, as in a tuning file; "{}" is the planner's own choice. All give right
 * results. These calls are for the current device's target. */

/* `around`, then settings near it that give other plans for the same transform, each on a line. Valid until this
 * thread's next such call. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_get_tuning_candidates(rocfft_plan plan, const char* around,
                                                                  const char** candidates);
/* Plans with these settings, whatever the tuning files say. Null goes back to the files. Plans on paper ignore this. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_description_set_tuning(rocfft_plan_description description,
                                                                   const char* settings);
/* Sets the entry for the plan's kind of transform in a tuning file, which is created if it is not there. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_save_tuning(rocfft_plan plan, const char* settings, const char* path);

/* ---- General plans: any axes, DCT and DST, padding, cropping and convolution ---- */

#define ROCFFT_EXT_MAX_AXES 9

/* A plan has complex axes, or one real axis and any complex ones, or DCT and DST axes; and any batch axes. With batch
 * axes alone it is a strided copy. */
typedef enum rocfft_ext_axis_kind_e {
    rocfft_ext_axis_batch, /* not transformed */
    rocfft_ext_axis_complex,
    rocfft_ext_axis_real, /* the halved axis of a transform of real data */
    rocfft_ext_axis_dct1, /* FFTW's REDFT00, REDFT10, REDFT01 and REDFT11 */
    rocfft_ext_axis_dct2,
    rocfft_ext_axis_dct3,
    rocfft_ext_axis_dct4,
    rocfft_ext_axis_dst1, /* FFTW's RODFT00, RODFT10, RODFT01 and RODFT11 */
    rocfft_ext_axis_dst2,
    rocfft_ext_axis_dst3,
    rocfft_ext_axis_dst4
} rocfft_ext_axis_kind;

/* Every member after `length` may be left 0. */
typedef struct rocfft_ext_axis_s {
    rocfft_ext_axis_kind kind;
    size_t length; /* of a real axis, its real length */
    /* In elements of each side. 0 packs the axis after the one before it, so list the fastest axis first. */
    size_t in_stride, out_stride;
    /* Padding: the input holds only so many elements; the rest count as zero and are never read. 0 is all. */
    size_t in_count;
    /* Cropping: only `out_count` results from `out_begin` on are stored, from element 0. A count of 0 is the rest. */
    size_t out_begin, out_count;
    /* Convolution: the taps that the plain filter has along a transformed axis, where 0 is `length`. Along a batch
     * axis, 0 or 1 shares one filter and `length` gives each entry its own. */
    size_t filter_count;
} rocfft_ext_axis;

typedef enum rocfft_ext_operation_e {
    rocfft_ext_operation_forward,
    rocfft_ext_operation_inverse, /* of a DCT or DST, types II and III change places */
    /* Circular, and normalised: out[n] is the sum of in[n - k] filter[k]. Pad the input to make it linear. */
    rocfft_ext_operation_convolution,
    /* Likewise, the sum of in[n + k] conj(filter[k]). */
    rocfft_ext_operation_correlation
} rocfft_ext_operation;

/* Makes a plan for rocfft_execute. The description may be null; it gives the array types, offsets, scale and options,
 * and must hold no strides, distances or fields. In place, the two sides may have any layouts. */
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                                   rocfft_ext_operation operation, rocfft_precision precision,
                                                   size_t axis_count, const rocfft_ext_axis* axes,
                                                   rocfft_plan_description description);

/* A convolution or correlation takes its filter as a spectrum in device memory: the unnormalised forward transform,
 * interleaved, packed with the first axis fastest, and in single precision for half-precision data. */
ROCFFT_EXPORT rocfft_status rocfft_ext_execution_info_set_filter(rocfft_execution_info info, const void* spectrum);
ROCFFT_EXPORT rocfft_status rocfft_ext_plan_get_filter_size(rocfft_plan convolution, size_t* spectrum_bytes);
/* Makes the out-of-place plan that turns a plain filter into that spectrum. The plain filter has `filter_count` packed
 * elements along each axis, real if the data is real, in the spectrum's precision. */
ROCFFT_EXPORT rocfft_status rocfft_ext_filter_plan_create(rocfft_plan* plan, rocfft_plan convolution);

#ifdef __cplusplus
}
#endif

#endif
