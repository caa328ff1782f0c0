#include "cli/messages.h"
#include "commands.h"
#include "crowd.h"
#include "csv_out.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char help[] = "Usage: drove step AGENTS.csv --steps N [FLAGS]\n"
                           "\n"
                           "Steps the agents on an open plane and prints id,x,y,vx,vy as CSV.\n"
                           "\n"
                           "  --steps N        how many steps of 1/30 s\n" CROWD_HELP "\n"
                           "Example:\n"
                           "  printf 'x,y\\n0,0\\n1,0\\n' | drove step - --steps 30\n";

typedef struct Row {
    double x, y;
    float vx, vy;
} Row;

static void run_steps(const Crowd *crowd) {
    drove_error error;
    time_t shown = time(NULL);
    require(drove_flock_add(crowd->flock, &crowd->agents, &error), &error);
    for (int64_t step = 0; step < crowd->steps; step++) {
        require(drove_flock_step(crowd->flock, 1.0f / 30, &error), &error);
        if (time(NULL) == shown) continue;
        shown = time(NULL);
        show_progress("step %" PRId64 " of %" PRId64, step + 1, crowd->steps);
    }
    clear_progress();
}

static void print_state(const Crowd *crowd) {
    Row *rows = allocate(crowd->agents.count, sizeof *rows);
    drove_agents state = crowd->agents;
    state.position = drove_doubles(&rows->x, &rows->y, sizeof *rows);
    state.velocity = drove_floats(&rows->vx, &rows->vy, sizeof *rows);
    drove_error error;
    require(drove_flock_read(crowd->flock, NULL, &state, &error), &error);
    drove_arrays stored;
    drove_flock_arrays(crowd->flock, &stored, sizeof stored);

    puts("id,x,y,vx,vy");
    for (size_t i = 0; i < state.count; i++) {
        print_text(stdout, drove_agent_file_id(crowd->file, i));
        print_next_number(stored.origin_x, (float)(rows[i].x - stored.origin_x));
        print_next_number(stored.origin_y, (float)(rows[i].y - stored.origin_y));
        print_next_number(0, rows[i].vx);
        print_next_number(0, rows[i].vy);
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
