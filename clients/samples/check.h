/* For the samples in C: stops the program with the library's reason when a call fails. */
#pragma once

#include <rocfft/rocfft-ext.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(rocfft_status status) {
    if (status == rocfft_status_success) return;
    fprintf(stderr, "%s\n", rocfft_ext_last_error());
    exit(EXIT_FAILURE);
}
