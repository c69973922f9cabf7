/* A real 2D transform and its inverse, with a scale factor, a work buffer and a stream. */
#include <math.h>

#include "check.h"

enum { width = 96, height = 40 };

static void transform(rocfft_transform_type type, double scale, void* in, void* out, void* stream) {
    rocfft_plan_description description = NULL;
    check(rocfft_plan_description_create(&description));
    check(rocfft_plan_description_set_scale_factor(description, scale));
    const size_t lengths[] = {width, height}; /* the fastest first, and the real lengths in both directions */
    rocfft_plan plan = NULL;
    check(rocfft_plan_create(&plan, rocfft_placement_notinplace, type, rocfft_precision_double, 2, lengths, 1,
                             description));
    check(rocfft_plan_description_destroy(description));

    /* With a work buffer, executing only enqueues kernels. */
    size_t work_bytes = 0;
    void* work = NULL;
    rocfft_execution_info info = NULL;
    check(rocfft_plan_get_work_buffer_size(plan, &work_bytes));
    check(rocfft_ext_malloc(&work, work_bytes));
    check(rocfft_execution_info_create(&info));
    check(rocfft_execution_info_set_work_buffer(info, work, work_bytes));
    check(rocfft_execution_info_set_stream(info, stream));

    check(rocfft_execute(plan, &in, &out, info));
    check(rocfft_ext_synchronize(stream));

    check(rocfft_execution_info_destroy(info));
    check(rocfft_ext_free(work));
    check(rocfft_plan_destroy(plan));
}

int main(void) {
    static double image[height * width], result[height * width];
    for (int index = 0; index < height * width; ++index) image[index] = index % 17 - index % 5;

    void *original = NULL, *spectrum = NULL, *restored = NULL, *stream = NULL;
    check(rocfft_setup());
    check(rocfft_ext_malloc(&original, sizeof image));
    check(rocfft_ext_malloc(&spectrum, 2 * sizeof(double) * height * (width / 2 + 1)));
    check(rocfft_ext_malloc(&restored, sizeof image));
    check(rocfft_ext_stream_create(&stream));

    check(rocfft_ext_memcpy(original, image, sizeof image));
    transform(rocfft_transform_type_real_forward, 1, original, spectrum, stream);
    transform(rocfft_transform_type_real_inverse, 1.0 / (width * height), spectrum, restored, stream);
    check(rocfft_ext_memcpy(result, restored, sizeof result));

    check(rocfft_ext_stream_destroy(stream));
    check(rocfft_ext_free(restored));
    check(rocfft_ext_free(spectrum));
    check(rocfft_ext_free(original));
    check(rocfft_cleanup());

    double error = 0;
    for (int index = 0; index < height * width; ++index) error += fabs(result[index] - image[index]) / (height * width);
    printf("After the round trip the mean error is %g.\n", error);
    return error < 1e-13 ? EXIT_SUCCESS : EXIT_FAILURE;
}
