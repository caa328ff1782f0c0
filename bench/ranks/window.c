#include "ranks/window.h"

#include "base/numbers.h"
#include "cli/messages.h"
#include "commands.h"
#include "machine/stolen_time.h"
#include "ranks.h"
#include "scene.h"

#include <stdlib.h>

static uint32_t first_of_rank(const RanksWindow *window, int rank) {
    return (uint32_t)((uint64_t)window->sheep * (uint64_t)rank / window->ranks);
}

/* The very flock that drove-bench times. */
static drove_status fill_flock(const RanksWindow *window, MPI_Comm team, drove_mpi_flock **flock,
                               drove_error *error) {
    int rank;
    MPI_Comm_rank(team, &rank);
    const uint32_t first = first_of_rank(window, rank);
    Scene share = uniform_share(window->sheep, window->neighbours, SCENE_SEED, first,
                                first_of_rank(window, rank + 1));
    uint32_t *ids = allocate(share.count, sizeof *ids);
    for (uint32_t i = 0; i < share.count; i++) ids[i] = first + i;
    drove_agents agents = agents_of(&share);
    agents.id = drove_strided(ids, 0);
    drove_options options = options_for(&share, window->isa, window->threads);
    options.fixed_origin = 1;
    drove_status status = drove_mpi_create(team, &options, NULL, 0, flock, error);
    if (status == DROVE_OK) status = drove_mpi_add(*flock, &agents, error);
    free(ids);
    free_scene(&share);
    return status;
}

static drove_status take_steps(drove_mpi_flock *flock, uint32_t steps, drove_error *error) {
    drove_status status = DROVE_OK;
    for (uint32_t step = 0; status == DROVE_OK && step < steps; step++)
        status = drove_mpi_step(flock, STEP_SECONDS, error);
    return status;
}

static void add_up_agents(drove_mpi_flock *flock, Totals *totals) {
    struct {
        float x, y, vx, vy;
        uint32_t id, seen;
    } *rows = allocate(drove_mpi_count(flock), sizeof *rows);
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = drove_mpi_count(flock);
    agents.position = drove_floats(&rows->x, &rows->y, sizeof *rows);
    agents.velocity = drove_floats(&rows->vx, &rows->vy, sizeof *rows);
    agents.id = drove_strided(&rows->id, sizeof *rows);
    agents.seen = drove_strided(&rows->seen, sizeof *rows);
    drove_error error;
    require(drove_mpi_read(flock, &agents, &error), &error);
    for (size_t i = 0; i < agents.count; i++) {
        const float state[] = {rows[i].x, rows[i].y, rows[i].vx, rows[i].vy};
        uint64_t hash = rows[i].id;
        for (size_t n = 0; n < sizeof state / sizeof *state; n++)
            hash = splitmix64(hash << 1 ^ bits_of_float(state[n]));
        totals->state_hash += hash;
        totals->seen += rows[i].seen;
    }
    free(rows);
}

static drove_status time_steps(RanksWindow *window, MPI_Comm team, drove_mpi_flock *flock,
                               drove_error *error) {
    static StolenTime stolen;
    drove_mpi_stats before, after;
    drove_mpi_measure(flock, &before, sizeof before);
    stolen = (StolenTime){.workers = before.workers ? before.workers : 1};
    MPI_Barrier(team);
    begin_stretch(&stolen);
    double began = MPI_Wtime();
    drove_status status = take_steps(flock, window->steps, error);
    double seconds = MPI_Wtime() - began;
    end_stretch(&stolen);
    drove_mpi_measure(flock, &after, sizeof after);
    window->greatest =
        (Greatest){.seconds = seconds,
                   .stolen_seconds = worst_stolen_ns(&stolen) * 1e-9,
                   .exchange_seconds = after.exchange_seconds - before.exchange_seconds,
                   .waiting_seconds = after.waiting_seconds - before.waiting_seconds,
                   .messages = (double)(after.messages - before.messages),
                   .bytes = (double)(after.bytes - before.bytes),
                   .collectives = (double)(after.collectives - before.collectives),
                   .neighbour_ranks = after.neighbours,
                   .ghosts = (double)after.ghosts,
                   .sheep = (double)drove_mpi_count(flock)};
    window->totals =
        (Totals){.workers = stolen.workers, .handed_over = after.handed_over - before.handed_over};
    add_up_agents(flock, &window->totals);
    MPI_Allreduce(MPI_IN_PLACE, &window->greatest, sizeof(Greatest) / sizeof(double), MPI_DOUBLE,
                  MPI_MAX, team);
    MPI_Allreduce(MPI_IN_PLACE, &window->totals, sizeof(Totals) / sizeof(uint64_t), MPI_UINT64_T,
                  MPI_SUM, team);
    return status;
}

void time_window_task(void *order) {
    RanksWindow *window = order;
    int rank;
    MPI_Comm team;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, rank < (int)window->ranks ? 0 : MPI_UNDEFINED, rank, &team);
    if (team == MPI_COMM_NULL) return;
    drove_mpi_flock *flock = NULL;
    drove_error error;
    drove_status status = fill_flock(window, team, &flock, &error);
    if (status == DROVE_OK) status = take_steps(flock, WARM_UP_STEPS, &error);
    if (status == DROVE_OK) status = time_steps(window, team, flock, &error);
    drove_mpi_destroy(flock);
    MPI_Comm_free(&team);
    require_on_all_ranks(status, &error);
}

void time_ranks_window(RanksWindow *window) {
    run_on_all_ranks(TASK_TIME_WINDOW, window, sizeof *window);
}
