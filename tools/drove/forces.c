#include "cli/messages.h"
#include "commands.h"
#include "crowd.h"
#include "csv_out.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: drove forces AGENTS.csv [FLAGS]\n"
    "\n"
    "Prints, as CSV, how many others each agent sees and its cohesion, alignment and\n"
    "separation, unweighted.\n"
    "\n" CROWD_HELP "\n"
    "Example:\n"
    "  printf 'x,y\\n0,0\\n1,0\\n' | drove forces - --sight 3\n";

typedef struct Row {
    float cohesion[2], alignment[2], separation[2];
    uint32_t seen;
} Row;

static void print_pair(const float pair[2]) {
    print_next_number(0, pair[0]);
    print_next_number(0, pair[1]);
}

int forces_command(int count, char **args) {
    Crowd crowd;
    open_crowd(&crowd, count, args, false, help);
    Row *rows = allocate(crowd.agents.count, sizeof *rows);
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    out.cohesion = drove_floats(rows->cohesion, rows->cohesion + 1, sizeof *rows);
    out.alignment = drove_floats(rows->alignment, rows->alignment + 1, sizeof *rows);
    out.separation = drove_floats(rows->separation, rows->separation + 1, sizeof *rows);
    out.seen = drove_strided(&rows->seen, sizeof *rows);
    drove_error error;
    require(drove_steer(crowd.flock, &crowd.agents, &out, &error), &error);

    puts("id,seen,cohesion_x,cohesion_y,alignment_x,alignment_y,separation_x,separation_y");
    for (size_t i = 0; i < crowd.agents.count; i++) {
        print_text(stdout, drove_agent_file_id(crowd.file, i));
        printf(",%" PRIu32, rows[i].seen);
        print_pair(rows[i].cohesion);
        print_pair(rows[i].alignment);
        print_pair(rows[i].separation);
        putchar('\n');
    }
    free(rows);
    close_crowd(&crowd);
    return EXIT_DONE;
}
