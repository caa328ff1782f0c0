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
    float cohesion[3], alignment[3], separation[3];
    uint32_t seen;
} Row;

static void print_vector(const Crowd *crowd, const float parts[3]) {
    for (uint32_t axis = 0; axis < crowd->options.dimensions; axis++)
        print_next_number(0, parts[axis]);
}

int forces_command(int count, char **args) {
    Crowd crowd;
    open_crowd(&crowd, count, args, false, help);
    Row *rows = allocate(crowd.table.agents.count, sizeof *rows);
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    out.cohesion = drove_floats(rows->cohesion, rows->cohesion + 1, sizeof *rows);
    out.alignment = drove_floats(rows->alignment, rows->alignment + 1, sizeof *rows);
    out.separation = drove_floats(rows->separation, rows->separation + 1, sizeof *rows);
    out.seen = drove_strided(&rows->seen, sizeof *rows);
    if (crowd.options.dimensions == 3) {
        out.cohesion_z = drove_strided(rows->cohesion + 2, sizeof *rows);
        out.alignment_z = drove_strided(rows->alignment + 2, sizeof *rows);
        out.separation_z = drove_strided(rows->separation + 2, sizeof *rows);
    }
    drove_error error;
    require(drove_steer(crowd.flock, &crowd.table.agents, &out, &error), &error);

    fputs("id,seen", stdout);
    print_vector_names(&crowd, "cohesion_");
    print_vector_names(&crowd, "alignment_");
    print_vector_names(&crowd, "separation_");
    putchar('\n');
    for (size_t i = 0; i < crowd.table.own_count; i++) {
        print_text(stdout, drove_agent_file_id(crowd.table.file, i));
        printf(",%" PRIu32, rows[i].seen);
        print_vector(&crowd, rows[i].cohesion);
        print_vector(&crowd, rows[i].alignment);
        print_vector(&crowd, rows[i].separation);
        putchar('\n');
    }
    free(rows);
    close_crowd(&crowd);
    return EXIT_DONE;
}
