#include "cli/messages.h"
#include "commands.h"
#include "crowd.h"
#include "csv_out.h"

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
    "  --max-speed V    nor faster than this (default 2)\n" CROWD_HELP "\n"
    "Example:\n"
    "  printf 'x,y\\n0,0\\n1,0\\n' | drove step - --steps 30\n";

typedef struct Row {
    double position[3];
    float velocity[3];
} Row;

static void run_steps(const Crowd *crowd) {
    drove_error error;
    time_t shown = time(NULL);
    require(drove_flock_add(crowd->flock, &crowd->table.agents, &error), &error);
    for (int64_t step = 0; step < crowd->steps; step++) {
        require(drove_flock_step(crowd->flock, 1.0f / 30, &error), &error);
        if (time(NULL) == shown) continue;
        shown = time(NULL);
        show_progress("step %" PRId64 " of %" PRId64, step + 1, crowd->steps);
    }
    clear_progress();
}

static void print_state(const Crowd *crowd) {
    const uint32_t dimensions = crowd->options.dimensions;
    drove_agents state;
    drove_agents_init(&state, sizeof state);
    state.count = crowd->table.agents.count;
    Row *rows = allocate(state.count, sizeof *rows);
    state.position = drove_doubles(rows->position, rows->position + 1, sizeof *rows);
    state.velocity = drove_floats(rows->velocity, rows->velocity + 1, sizeof *rows);
    if (dimensions == 3) {
        state.position_z = drove_strided(rows->position + 2, sizeof *rows);
        state.velocity_z = drove_strided(rows->velocity + 2, sizeof *rows);
    }
    drove_error error;
    require(drove_flock_read(crowd->flock, NULL, &state, &error), &error);
    drove_arrays stored;
    drove_flock_arrays(crowd->flock, &stored, sizeof stored);
    const double origin[3] = {stored.origin_x, stored.origin_y, stored.origin_z};

    fputs("id", stdout);
    print_vector_names(crowd, "");
    print_vector_names(crowd, "v");
    putchar('\n');
    for (size_t i = 0; i < crowd->table.own_count; i++) {
        print_text(stdout, drove_agent_file_id(crowd->table.file, i));
        for (uint32_t axis = 0; axis < dimensions; axis++)
            print_next_number(origin[axis], (float)(rows[i].position[axis] - origin[axis]));
        for (uint32_t axis = 0; axis < dimensions; axis++)
            print_next_number(0, rows[i].velocity[axis]);
        putchar('\n');
    }
    free(rows);
}

int step_command(int count, char **args) {
    Crowd crowd;
    open_crowd(&crowd, count, args, true, help);
    run_steps(&crowd);
    print_state(&crowd);
    close_crowd(&crowd);
    return EXIT_DONE;
}
