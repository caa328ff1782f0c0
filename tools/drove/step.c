#include "cli/messages.h"
#include "commands.h"
#include "csv_out.h"
#include "kernel_job.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char help[] =
    "Usage: drove step AGENTS.csv --steps N [FLAGS]\n"
    "\n"
    "Steps the agents, on an open plane by default, and prints id,x,y,vx,vy as CSV.\n"
    "\n"
    "  --steps N        how many steps of 1/30 s\n"
    "  --min-speed V    no agent goes slower than this, in m/s (default 0)\n"
    "  --max-speed V    nor faster than this (default 2)\n"
    "  --radius METRES  agents are discs or balls this large, which do not "
    "overlap\n" KERNEL_JOB_HELP "\n"
    "Example:\n"
    "  printf 'x,y\\n0,0\\n1,0\\n' | drove step - --steps 30\n";

typedef struct Row {
    double position[3];
    float velocity[3];
} Row;

static void add_agents(const KernelJob *job) {
    drove_agents agents = job->table.agents;
    float *radii = job->radius > 0 ? allocate(agents.count, sizeof *radii) : NULL;
    for (size_t i = 0; radii && i < agents.count; i++) radii[i] = job->radius;
    agents.radius = drove_strided(radii, 0);
    drove_error error;
    require(drove_flock_add(job->flock, &agents, &error), &error);
    free(radii);
}

static void run_steps(const KernelJob *job) {
    drove_error error;
    time_t shown = time(NULL);
    for (int64_t step = 0; step < job->steps; step++) {
        require(drove_flock_step(job->flock, 1.0f / 30, &error), &error);
        if (time(NULL) == shown) continue;
        shown = time(NULL);
        show_progress("step %" PRId64 " of %" PRId64, step + 1, job->steps);
    }
    clear_progress();
}

static void print_state(const KernelJob *job) {
    const uint32_t dimensions = job->options.dimensions == 3 ? 3 : 2;
    drove_agents state;
    drove_agents_init(&state, sizeof state);
    state.count = job->table.agents.count;
    Row *rows = allocate(state.count, sizeof *rows);
    state.position = drove_doubles(rows->position, rows->position + 1, sizeof *rows);
    state.velocity = drove_floats(rows->velocity, rows->velocity + 1, sizeof *rows);
    if (dimensions == 3) {
        state.position_z = drove_strided(rows->position + 2, sizeof *rows);
        state.velocity_z = drove_strided(rows->velocity + 2, sizeof *rows);
    }
    drove_error error;
    require(drove_flock_read(job->flock, NULL, &state, &error), &error);
    drove_arrays stored;
    drove_flock_arrays(job->flock, &stored, sizeof stored);
    const double origin[3] = {stored.origin_x, stored.origin_y, stored.origin_z};

    fputs("id", stdout);
    print_vector_names(job, "");
    print_vector_names(job, "v");
    putchar('\n');
    for (size_t i = 0; i < job->table.own_count; i++) {
        print_text(stdout, drove_agent_file_id(job->table.file, i));
        for (uint32_t axis = 0; axis < dimensions; axis++)
            print_next_number(origin[axis], (float)(rows[i].position[axis] - origin[axis]));
        for (uint32_t axis = 0; axis < dimensions; axis++)
            print_next_number(0, rows[i].velocity[axis]);
        putchar('\n');
    }
    free(rows);
}

int step_command(int count, char **args) {
    KernelJob job;
    open_job(&job, count, args, true, help);
    add_agents(&job);
    run_steps(&job);
    print_state(&job);
    close_job(&job);
    return EXIT_DONE;
}
