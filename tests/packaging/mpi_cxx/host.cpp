#include <mpi.h>

#include <drove/mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    drove_mpi_flock *flock;
    drove_status status = drove_mpi_create(MPI_COMM_WORLD, nullptr, nullptr, 0, &flock, nullptr);
    drove_mpi_destroy(flock);
    MPI_Finalize();
    return status;
}
