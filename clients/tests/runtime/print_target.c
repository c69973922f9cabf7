/* Prints the target that the library chooses, or why it cannot. With an argument it does so again after loading that
 * library, as a program does that imports a GPU framework late. */
#include <dlfcn.h>
#include <rocfft/rocfft-ext.h>
#include <stdio.h>

static void print_target(void) {
    rocfft_ext_device_info info;
    if (rocfft_ext_get_device_info(&info) == rocfft_status_success) {
        printf("target %s\n", info.target);
    } else {
        printf("error %s\n", rocfft_ext_last_error());
    }
}

int main(int count, char** words) {
    print_target();
    if (count > 1 && dlopen(words[1], RTLD_NOW) != NULL) print_target();
    return 0;
}
