/* One 3D transform across MPI ranks, each with a GPU or the CPU: mpirun -n 4 rocfft-sample-mpi_ranks */
#include <mpi.h>

#include "slabs.h"

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm world = MPI_COMM_WORLD;
    int rank = 0, ranks = 0, devices = 0;
    MPI_Comm_rank(world, &rank);
    MPI_Comm_size(world, &ranks);
    check(rocfft_ext_get_device_count(&devices));
    const int device = rank % devices;
    check(rocfft_ext_set_device(device));

    /* Each rank names only its own bricks. */
    const slab given = slab_of(2, rank, ranks), result = slab_of(1, rank, ranks);
    rocfft_field in_field = NULL, out_field = NULL;
    check(rocfft_field_create(&in_field));
    check(rocfft_field_create(&out_field));
    add_slab(in_field, &given, device);
    add_slab(out_field, &result, device);
    void *in = upload_wave(&given), *out = NULL;
    check(rocfft_ext_malloc(&out, result.count * sizeof(double complex)));

    /* All ranks plan, execute and destroy together. */
    rocfft_plan_description description = NULL;
    check(rocfft_plan_description_create(&description));
    check(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, &world));
    rocfft_plan plan = plan_cube(description, in_field, out_field);
    check(rocfft_execute(plan, &in, &out, NULL));
    check(rocfft_plan_destroy(plan));

    int wrong = count_wrong(&result, out);
    check(rocfft_ext_free(in));
    check(rocfft_ext_free(out));
    MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, world);
    if (rank == 0) printf("Ranks: %d. Wrong values: %d.\n", ranks, wrong);
    MPI_Finalize();
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
