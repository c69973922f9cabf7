/* Planning alone must find and load kernels. */
#include <rocfft/rocfft-ext.h>
#include <stdio.h>

int main(void) {
    const size_t length = 256;
    rocfft_plan plan = NULL;
    if (rocfft_plan_create(&plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                           rocfft_precision_single, 1, &length, 8, NULL) != rocfft_status_success) {
        puts(rocfft_ext_last_error());
        return 1;
    }
    return rocfft_plan_destroy(plan) != rocfft_status_success;
}
