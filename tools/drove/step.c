#include "cli/messages.h"
#include "commands.h"
#include "state_rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char help[] =
    "Usage: drove step AGENTS.csv --steps N [FLAGS]\n"
    "\n"
    "Steps the agents, on an open plane by default, and prints id,x,y,vx,vy as CSV.\n"
    "\n" STEP_JOB_HELP DEVICE_HELP KERNEL_JOB_HELP "\n"
    "Example:\n"
    "  printf 'x,y\\n0,0\\n1,0\\n' | drove step - --steps 30\n";

static void add_agents(const KernelJob *job) {
    drove_agents agents = job->table.agents;
    float *radii = radii_of(job);
    agents.radius = drove_strided(radii, 0);
    drove_error error;
    require(drove_flock_add(job->flock, &agents, &error), &error);
    free(radii);
}

static void run_steps(const KernelJob *job) {
    drove_error error;
    time_t shown = time(NULL);
    for (int64_t step = 0; step < job->steps; step++) {
        require(drove_flock_step(job->flock, JOB_STEP_SECONDS, &error), &error);
        if (time(NULL) == shown) continue;
        shown = time(NULL);
        show_progress("step %" PRId64 " of %" PRId64, step + 1, job->steps);
    }
    clear_progress();
}

/* Over the numbers that were read, since mapping more memory would take as long as a step. */
static void print_state(const KernelJob *job) {
    const drove_agents *state = &job->table.agents;
    drove_error error;
    require(drove_flock_read(job->flock, NULL, state, &error), &error);
    const drove_origin from = drove_flock_origin(job->flock);
    const double origin[3] = {from.x, from.y, from.z};
    print_state_header(job);
    for (size_t i = 0; i < job->table.own_count; i++) {
        AgentRow row = agent_in(state, i);
        print_state_row(job, drove_agent_file_id(job->table.file, i), &row, origin);
    }
}

int step_command(int count, char **args) {
    KernelJob job;
    open_job(&job, count, args, JOB_STEP, help);
    add_agents(&job);
    run_steps(&job);
    print_state(&job);
    close_job(&job);
    return EXIT_DONE;
}
