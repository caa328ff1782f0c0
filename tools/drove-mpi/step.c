#include "base/numbers.h"
#include "cli/atomic_file.h"
#include "cli/messages.h"
#include "commands.h"
#include "printing.h"
#include "ranks.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: mpirun -n RANKS drove-mpi step AGENTS.csv --steps N [FLAGS]\n"
    "\n"
    "Steps the agents across the ranks, and prints the very bytes of drove step.\n"
    "\n"
    "  --save FILE      write a checkpoint at the end, to a path that all ranks can reach\n"
    "  --every STEPS    and also after every so many steps\n"
    "  --resume FILE    go on from a checkpoint of the same agents and flags, with any\n"
    "                   number of ranks; --steps still counts from the start\n" STEP_JOB_HELP
        KERNEL_JOB_HELP
    "Give --out, since mpirun loses rows without a word if it cannot write standard output.\n"
    "--threads is for each rank; by default those of a machine share out its processors.\n"
    "\n"
    "Example:\n"
    "  mpirun -n 4 drove-mpi step agents.csv --steps 3000 --out later.csv --save flock.bin\n";

typedef struct Order {
    KernelJob job;
    char save_path[PATH_MAX], resume_path[PATH_MAX];
    uint64_t digest; /* of the agents, to tell whose a checkpoint is */
    /* Only the first rank can use these: */
    drove_agents agents;
    FILE *names;
} Order;

static void copy_path(char to[PATH_MAX], const char *flag, const char *path) {
    if (path && (!*path || snprintf(to, PATH_MAX, "%s", path) >= PATH_MAX))
        fatal(EXIT_BAD_INPUT, "the path of %s is empty or too long", flag);
}

/* Before the run, so that it is not wasted. */
static void check_save_path(const KernelJob *job, const char *agents_path) {
    if (!strcmp(job->save_path, "-"))
        fatal(EXIT_BAD_INPUT, "--save needs a file, since every rank writes to it");
    if (!strcmp(job->save_path, job->out_path))
        fatal(EXIT_BAD_INPUT, "%s is named for two outputs", job->save_path);
    protect_input(agents_path, job->save_path);
    protect_input(job->ghosts_path, job->save_path);
    discard_atomic_file(open_atomic_file(job->save_path));
}

static uint64_t digest_of(const drove_agents *agents) {
    const struct {
        const void *data;
        size_t stride, width;
    } columns[] = {{agents->position.x, agents->position.stride, sizeof(double)},
                   {agents->position.y, agents->position.stride, sizeof(double)},
                   {agents->position.z.data, agents->position.z.stride, sizeof(double)},
                   {agents->velocity.x, agents->velocity.stride, sizeof(double)},
                   {agents->velocity.y, agents->velocity.stride, sizeof(double)},
                   {agents->velocity.z.data, agents->velocity.z.stride, sizeof(double)},
                   {agents->id.data, agents->id.stride, sizeof(uint32_t)},
                   {agents->ghost.data, agents->ghost.stride, sizeof(uint32_t)},
                   {agents->radius.data, sizeof(float), sizeof(float)}};
    uint64_t digest = 0;
    for (size_t c = 0; c < sizeof columns / sizeof *columns; c++) {
        for (size_t i = 0; columns[c].data && i < agents->count; i++) {
            uint64_t bits = 0;
            memcpy(&bits, (const char *)columns[c].data + i * columns[c].stride, columns[c].width);
            digest = splitmix64(digest ^ bits);
        }
    }
    return digest;
}

/* Without --by-id they are the rows' numbers, as in a plain flock. */
static uint32_t *ids_of(const drove_agents *agents) {
    uint32_t *ids = allocate(agents->count, sizeof *ids);
    for (size_t i = 0; i < agents->count; i++) {
        ids[i] = (uint32_t)i;
        if (agents->id.data)
            memcpy(&ids[i], (const char *)agents->id.data + i * agents->id.stride, sizeof *ids);
    }
    return ids;
}

int step_command(int count, char **args) {
    static Order order;
    KernelJob *job = &order.job;
    read_job(job, count, args, JOB_MPI_STEP, help);
    copy_path(order.save_path, "--save", job->save_path);
    copy_path(order.resume_path, "--resume", job->resume_path);
    if (job->save_path) check_save_path(job, args[0]);
    uint32_t *ids = ids_of(&job->table.agents);
    order.agents = job->table.agents;
    order.agents.id = drove_strided(ids, sizeof *ids);
    order.agents.radius = drove_strided(radii_of(job), 0);
    order.digest = digest_of(&order.agents);
    order.names = set_names_aside(job, ids);
    run_on_all_ranks(TASK_STEP, &order, sizeof order);
    return EXIT_DONE;
}

static int64_t steps_taken(const drove_mpi_flock *flock) {
    drove_mpi_stats stats;
    drove_mpi_measure(flock, &stats, sizeof stats);
    return (int64_t)stats.steps;
}

static drove_status resume(const Order *order, drove_mpi_flock *flock, drove_error *error) {
    uint64_t digest;
    drove_status status = drove_mpi_load(flock, order->resume_path, &digest, error);
    if (status != DROVE_OK) return status;
    if (digest != order->digest)
        snprintf(error->message, sizeof error->message,
                 "%.300s: the checkpoint began with other agents, ghosts or another --radius",
                 order->resume_path);
    else if (steps_taken(flock) > order->job.steps)
        snprintf(error->message, sizeof error->message,
                 "%.300s: the checkpoint is at step %" PRId64
                 ", beyond --steps, which counts from the start",
                 order->resume_path, steps_taken(flock));
    else
        return DROVE_OK;
    return DROVE_BAD_INPUT;
}

static drove_status fill(Order *order, drove_mpi_flock *flock, drove_error *error) {
    if (!is_first_rank()) drove_agents_init(&order->agents, sizeof order->agents);
    drove_status status = *order->resume_path ? resume(order, flock, error)
                                              : drove_mpi_add(flock, &order->agents, error);
    free((void *)order->agents.id.data);
    free((void *)order->agents.radius.data);
    if (is_first_rank()) free_agent_table(&order->job.table);
    return status;
}

static drove_status run_steps(const Order *order, drove_mpi_flock *flock, drove_error *error) {
    const KernelJob *job = &order->job;
    drove_status status = DROVE_OK;
    for (int64_t step = steps_taken(flock) + 1; status == DROVE_OK && step <= job->steps; step++) {
        status = drove_mpi_step(flock, JOB_STEP_SECONDS, error);
        if (status == DROVE_OK && step < job->steps && job->steps_between_saves &&
            step % job->steps_between_saves == 0)
            status = drove_mpi_save(flock, order->save_path, order->digest, error);
    }
    return status;
}

void step_task(void *shared) {
    Order *order = shared;
    const KernelJob *job = &order->job;
    drove_mpi_flock *flock;
    drove_error error;
    drove_status status =
        drove_mpi_create(MPI_COMM_WORLD, &job->options, &job->profile, 1, &flock, &error);
    if (status == DROVE_OK) status = fill(order, flock, &error);
    bool has_started = status == DROVE_OK;
    if (status == DROVE_OK) status = run_steps(order, flock, &error);
    if (status == DROVE_OK) print_flock(job, flock, order->names);
    /* The results are out first, in case the checkpoint cannot be written. */
    if (status == DROVE_OK && *order->save_path)
        status = drove_mpi_save(flock, order->save_path, order->digest, &error);
    drove_mpi_destroy(flock);
    if (has_started && status != DROVE_OK) {
        leave_task();
        fatal(EXIT_FAILED, "%s", error.message);
    }
    require_on_all_ranks(status, &error);
}
