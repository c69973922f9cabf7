/* For the samples on several devices and ranks: a cube in slabs, and a plane wave whose spectrum is one peak. */
#pragma once

#include <complex.h>

#include "check.h"

enum { length = 24, wave_x = 1, wave_y = 17, wave_z = 5 };

/* Its lists are fastest first: x, y, z and the batch. */
typedef struct {
    size_t lower[4], upper[4], strides[4], count;
} slab;

/* Slab `which` of `slabs` along an axis, packed. */
static inline slab slab_of(int axis, int which, int slabs) {
    slab s = {{0, 0, 0, 0}, {length, length, length, 1}, {0}, 1};
    s.lower[axis] = (size_t)length * which / slabs;
    s.upper[axis] = (size_t)length * (which + 1) / slabs;
    for (int a = 0; a < 4; ++a) {
        s.strides[a] = s.count;
        s.count *= s.upper[a] - s.lower[a];
    }
    return s;
}

static inline void add_slab(rocfft_field field, const slab* s, int device) {
    rocfft_brick brick = NULL;
    check(rocfft_brick_create(&brick, s->lower, s->upper, s->strides, 4, device));
    check(rocfft_field_add_brick(field, brick));
    check(rocfft_brick_destroy(brick));
}

/* A forward transform of the cube, out of place. It uses up the description and the fields. */
static inline rocfft_plan plan_cube(rocfft_plan_description description, rocfft_field in, rocfft_field out) {
    const size_t lengths[] = {length, length, length};
    rocfft_plan plan = NULL;
    check(rocfft_plan_description_add_infield(description, in));
    check(rocfft_plan_description_add_outfield(description, out));
    check(rocfft_plan_create(&plan, rocfft_placement_notinplace, rocfft_transform_type_complex_forward,
                             rocfft_precision_double, 3, lengths, 1, description));
    check(rocfft_field_destroy(in));
    check(rocfft_field_destroy(out));
    check(rocfft_plan_description_destroy(description));
    return plan;
}

static inline size_t coordinate(const slab* s, size_t element, int axis) {
    return s->lower[axis] + element / s->strides[axis] % (s->upper[axis] - s->lower[axis]);
}

/* The slab's part of the wave, in new memory on the current device. */
static inline void* upload_wave(const slab* s) {
    static double complex host[length * length * length];
    for (size_t e = 0; e < s->count; ++e) {
        const size_t phase = wave_x * coordinate(s, e, 0) + wave_y * coordinate(s, e, 1) + wave_z * coordinate(s, e, 2);
        host[e] = cexp(6.283185307179586 * I * (double)(phase % length) / length);
    }
    void* data = NULL;
    check(rocfft_ext_malloc(&data, s->count * sizeof *host));
    check(rocfft_ext_memcpy(data, host, s->count * sizeof *host));
    return data;
}

/* How many of the slab's values differ from the wave's spectrum. */
static inline int count_wrong(const slab* s, const void* data) {
    static double complex host[length * length * length];
    check(rocfft_ext_memcpy(host, data, s->count * sizeof *host));
    int wrong = 0;
    for (size_t e = 0; e < s->count; ++e) {
        const int is_peak =
            coordinate(s, e, 0) == wave_x && coordinate(s, e, 1) == wave_y && coordinate(s, e, 2) == wave_z;
        wrong += !(cabs(host[e] - is_peak * length * length * length) < 1e-9);
    }
    return wrong;
}
