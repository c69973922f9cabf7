/* One 3D transform on all of a machine's GPUs: z slabs in and y slabs out, which takes one exchange. */
#include "slabs.h"

enum { most_devices = 16 };

int main(void) {
    int devices = 0;
    check(rocfft_ext_get_device_count(&devices));
    if (devices > most_devices) devices = most_devices;

    rocfft_field in_field = NULL, out_field = NULL;
    check(rocfft_field_create(&in_field));
    check(rocfft_field_create(&out_field));
    slab results[most_devices];
    void *in[most_devices], *out[most_devices];
    for (int device = 0; device < devices; ++device) {
        const slab given = slab_of(2, device, devices);
        results[device] = slab_of(1, device, devices);
        add_slab(in_field, &given, device);
        add_slab(out_field, &results[device], device);
        check(rocfft_ext_set_device(device));
        in[device] = upload_wave(&given);
        check(rocfft_ext_malloc(&out[device], results[device].count * sizeof(double complex)));
    }

    rocfft_plan_description description = NULL;
    check(rocfft_plan_description_create(&description));
    rocfft_plan plan = plan_cube(description, in_field, out_field);
    /* One pointer for each brick, in the order they were added. It returns when the results are there. */
    check(rocfft_execute(plan, in, out, NULL));
    check(rocfft_plan_destroy(plan));

    int wrong = 0;
    for (int device = 0; device < devices; ++device) {
        wrong += count_wrong(&results[device], out[device]);
        check(rocfft_ext_free(in[device]));
        check(rocfft_ext_free(out[device]));
    }
    printf("Devices: %d. Wrong values: %d.\n", devices, wrong);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
