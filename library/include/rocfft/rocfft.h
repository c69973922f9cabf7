/* The rocFFT interface, as splitfft implements it for AMD GPUs, NVIDIA GPUs and the CPU.
 *
 * Index 0 of every list of lengths or strides is the fastest dimension. The forward sign is -1, the inverse sign +1,
 * and neither direction is normalised. When a call fails, rocfft_ext_last_error() in rocfft-ext.h says why.
 */
#ifndef ROCFFT_H
#define ROCFFT_H

#include <stddef.h>

#include "rocfft-export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rocfft_plan_t* rocfft_plan;
typedef struct rocfft_plan_description_t* rocfft_plan_description;
typedef struct rocfft_execution_info_t* rocfft_execution_info;
typedef struct rocfft_field_t* rocfft_field;
typedef struct rocfft_brick_t* rocfft_brick;

typedef enum rocfft_status_e {
    rocfft_status_success,
    rocfft_status_failure,
    rocfft_status_invalid_arg_value,
    rocfft_status_invalid_dimensions,
    rocfft_status_invalid_array_type,
    rocfft_status_invalid_strides,
    rocfft_status_invalid_distance,
    rocfft_status_invalid_offset,
    rocfft_status_invalid_work_buffer
} rocfft_status;

typedef enum rocfft_transform_type_e {
    rocfft_transform_type_complex_forward,
    rocfft_transform_type_complex_inverse,
    rocfft_transform_type_real_forward, /* N reals to the N / 2 + 1 leading values of their spectrum */
    rocfft_transform_type_real_inverse
} rocfft_transform_type;

typedef enum rocfft_precision_e {
    rocfft_precision_single,
    rocfft_precision_double,
    rocfft_precision_half /* stored in 16 bits, computed in single precision */
} rocfft_precision;

typedef enum rocfft_result_placement_e {
    rocfft_placement_inplace,
    rocfft_placement_notinplace
} rocfft_result_placement;

/* Planar data lies in two buffers: real parts, then imaginary parts. */
typedef enum rocfft_array_type_e {
    rocfft_array_type_complex_interleaved,
    rocfft_array_type_complex_planar,
    rocfft_array_type_real,
    rocfft_array_type_hermitian_interleaved,
    rocfft_array_type_hermitian_planar,
    rocfft_array_type_unset /* interleaved or real, as the transform needs */
} rocfft_array_type;

typedef enum rocfft_comm_type_e { rocfft_comm_none, rocfft_comm_mpi } rocfft_comm_type;

/* ---- The library ---- */

/* Optional, and counted. The first setup reads the logging variables. The last cleanup lets go of the kernels and
 * tables that no live plan uses; one cleanup too many fails. */
ROCFFT_EXPORT rocfft_status rocfft_setup(void);
ROCFFT_EXPORT rocfft_status rocfft_cleanup(void);

/* Writes "major.minor.patch.tweak". 30 bytes are enough. */
ROCFFT_EXPORT rocfft_status rocfft_get_version_string(char* buf, size_t len);

/* ---- Plans ---- */

/* Plans `number_of_transforms` transforms of 1 to 3 dimensions on the current device. Real transforms take their real
 * lengths in both directions, and halve dimension 0. The description may be null, and is copied. On failure *plan is
 * null. */
ROCFFT_EXPORT rocfft_status rocfft_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                               rocfft_transform_type transform_type, rocfft_precision precision,
                                               size_t dimensions, const size_t* lengths, size_t number_of_transforms,
                                               rocfft_plan_description description);
ROCFFT_EXPORT rocfft_status rocfft_plan_destroy(rocfft_plan plan);

/* Each array holds one pointer, or two for planar data, or one for each local brick. `out_buffer` is ignored in place,
 * and `info` may be null. A GPU only enqueues the work if the plan has its work buffer; the CPU returns when it is
 * done. An out-of-place transform keeps its input. Threads may share a plan if each has its own work buffer. */
ROCFFT_EXPORT rocfft_status rocfft_execute(rocfft_plan plan, void* in_buffer[], void* out_buffer[],
                                           rocfft_execution_info info);

/* Often 0. If a plan needs a work buffer and is given none, each execution allocates one, waits, and frees it. */
ROCFFT_EXPORT rocfft_status rocfft_plan_get_work_buffer_size(rocfft_plan plan, size_t* size_in_bytes);

/* Prints the plan's parameters to standard output. */
ROCFFT_EXPORT rocfft_status rocfft_plan_get_print(rocfft_plan plan);

/* ---- Descriptions: whatever is not the default about a plan ---- */

ROCFFT_EXPORT rocfft_status rocfft_plan_description_create(rocfft_plan_description* description);
ROCFFT_EXPORT rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description);

/* Offsets (one for each plane), strides and distances count elements of their own side's type. A null array or a zero
 * distance keeps what the description had, which at first is the packed layout. rocfft_plan_create checks them. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_data_layout(
    rocfft_plan_description description, rocfft_array_type in_array_type, rocfft_array_type out_array_type,
    const size_t* in_offsets, const size_t* out_offsets, size_t in_strides_size, const size_t* in_strides,
    size_t in_distance, size_t out_strides_size, const size_t* out_strides, size_t out_distance);

/* Multiplies every result. It must be finite. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_scale_factor(rocfft_plan_description description,
                                                                     double scale_factor);

/* ---- Execution info: what may change from one execution to the next ---- */

ROCFFT_EXPORT rocfft_status rocfft_execution_info_create(rocfft_execution_info* info);
ROCFFT_EXPORT rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info);

/* A size of 0 clears it. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info, void* work_buffer,
                                                                  size_t size_in_bytes);

/* Takes the hipStream_t or CUstream itself. Null is the default stream. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void* stream);

/* cb_functions[0] is a device function on AMD GPUs and a host function on the CPU; NVIDIA GPUs take callbacks only as
 * source text (rocfft-ext.h). With T the type of that side's elements, they are
 *
 *     T load(T* buffer, size_t offset, void* cb_data, void* shared);
 *     void store(T* buffer, size_t offset, T value, void* cb_data, void* shared);
 *
 * Each is called once for each element, in any order and from many threads. The output buffer may hold intermediate
 * results before the stores. Null `cb_functions` clears the callback, `shared_mem_bytes` must be 0, and the data must
 * not be planar. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info, void** cb_functions,
                                                                    void** cb_data, size_t shared_mem_bytes);
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info, void** cb_functions,
                                                                     void** cb_data, size_t shared_mem_bytes);

/* ---- The user's cache of compiled kernels ---- */

/* Copies the cache into a buffer, which rocfft_cache_buffer_free releases. */
ROCFFT_EXPORT rocfft_status rocfft_cache_serialize(void** buffer, size_t* buffer_len_bytes);
ROCFFT_EXPORT rocfft_status rocfft_cache_buffer_free(void* buffer);
/* Merges such a copy into the cache. */
ROCFFT_EXPORT rocfft_status rocfft_cache_deserialize(const void* buffer, size_t buffer_len_bytes);

/* ---- Data spread over several devices or MPI ranks ---- */

/* A field is one side's whole index space, tiled exactly by bricks. */
ROCFFT_EXPORT rocfft_status rocfft_field_create(rocfft_field* field);
ROCFFT_EXPORT rocfft_status rocfft_field_destroy(rocfft_field field);

/* A brick holds the indices [field_lower, field_upper) on one device. Each array has the batch as its last entry. */
ROCFFT_EXPORT rocfft_status rocfft_brick_create(rocfft_brick* brick, const size_t* field_lower,
                                                const size_t* field_upper, const size_t* brick_stride,
                                                size_t dim_with_batch, int deviceID);
ROCFFT_EXPORT rocfft_status rocfft_brick_destroy(rocfft_brick brick);

/* These three copy what they add. A field replaces that side's strides, distance and offsets. */
ROCFFT_EXPORT rocfft_status rocfft_field_add_brick(rocfft_field field, rocfft_brick brick);
ROCFFT_EXPORT rocfft_status rocfft_plan_description_add_infield(rocfft_plan_description description,
                                                                rocfft_field field);
ROCFFT_EXPORT rocfft_status rocfft_plan_description_add_outfield(rocfft_plan_description description,
                                                                 rocfft_field field);

/* `comm_handle` points to an MPI_Comm. Each rank then adds only its own bricks, and planning is collective. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description,
                                                             rocfft_comm_type comm_type, void* comm_handle);

#ifdef __cplusplus
}
#endif

#endif
