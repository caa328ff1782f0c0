/* A wrapped world of birds across the ranks of MPI. Each rank makes its share of them, and the
 * first prints how well they have lined up. That is the same at any number of ranks. Usage: mpirun
 * -n 4 example-ranks */
#include <drove/mpi.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ACROSS = 200, BIRDS = ACROSS * ACROSS, STEPS = 150 };
#define SPACING 2.0f /* m */

typedef struct Bird {
    float x, y, vx, vy;
    uint32_t id;
} Bird;

static Bird birds[BIRDS]; /* room for this rank's */
static drove_error error;

static void check(drove_status status) {
    if (status == DROVE_OK) return;
    fprintf(stderr, "drove: %s\n", error.message);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static drove_agents views_of_birds(size_t count) {
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = count;
    agents.position = drove_floats(&birds->x, &birds->y, sizeof(Bird));
    agents.velocity = drove_floats(&birds->vx, &birds->vy, sizeof(Bird));
    agents.id = drove_strided(&birds->id, sizeof(Bird));
    return agents;
}

int main(int argc, char **argv) {
    int support, rank, ranks;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &support);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    drove_options options;
    drove_options_init(&options, sizeof options);
    options.wrap_x = ACROSS * SPACING;
    options.wrap_y = ACROSS * SPACING;
    drove_mpi_flock *flock;
    check(drove_mpi_create(MPI_COMM_WORLD, &options, NULL, 0, &flock, &error));

    /* Any share will do: drove hands each bird to the rank that owns its place. */
    size_t count = 0;
    for (int id = rank; id < BIRDS; id += ranks) {
        div_t place = div(id, ACROSS);
        float heading = 2 * sinf((float)id);
        birds[count++] = (Bird){(float)place.rem * SPACING, (float)place.quot * SPACING,
                                cosf(heading), sinf(heading), (uint32_t)id};
    }
    drove_agents agents = views_of_birds(count);
    check(drove_mpi_add(flock, &agents, &error));
    for (int step = 0; step < STEPS; step++) check(drove_mpi_step(flock, 1.0f / 30, &error));

    agents = views_of_birds(drove_mpi_count(flock));
    check(drove_mpi_read(flock, &agents, &error));
    long eastward = 0;
    for (size_t i = 0; i < agents.count; i++) eastward += birds[i].vx > 0;
    MPI_Allreduce(MPI_IN_PLACE, &eastward, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0) printf("%ld of %d birds fly east\n", eastward, BIRDS);

    drove_mpi_destroy(flock);
    MPI_Finalize();
    return 0;
}
