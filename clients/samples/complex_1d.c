/* The shortest program: finds the frequency of a tone with a complex transform in place.
 *
 * The rocfft_ext_ memory calls work on every back end. A HIP or CUDA program passes its own pointers instead. */
#include <complex.h>

#include "check.h"

enum { length = 1000, frequency = 123 };

int main(void) {
    static float complex signal[length];
    for (int n = 0; n < length; ++n) signal[n] = (float complex)cexp(6.283185307179586 * I * frequency * n / length);

    void* data = NULL;
    check(rocfft_ext_malloc(&data, sizeof signal));
    check(rocfft_ext_memcpy(data, signal, sizeof signal));

    const size_t lengths[] = {length};
    rocfft_plan plan = NULL;
    check(rocfft_plan_create(&plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                             rocfft_precision_single, 1, lengths, 1, NULL));
    check(rocfft_execute(plan, &data, NULL, NULL));
    check(rocfft_ext_memcpy(signal, data, sizeof signal));
    check(rocfft_plan_destroy(plan));
    check(rocfft_ext_free(data));

    int peak = 0;
    for (int k = 0; k < length; ++k) {
        if (cabsf(signal[k]) > cabsf(signal[peak])) peak = k;
    }
    printf("The peak is at frequency %d, with height %g.\n", peak, cabsf(signal[peak]));
    return peak == frequency && cabsf(signal[peak] - length) < 0.01F ? EXIT_SUCCESS : EXIT_FAILURE;
}
