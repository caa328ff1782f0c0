#include "cli/messages.h"
#include "commands.h"
#include "csv_out.h"
#include "kernel_job.h"

#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: drove forces AGENTS.csv [FLAGS]\n"
    "\n"
    "Prints, as CSV, how many others each agent sees and its cohesion, alignment and\n"
    "separation, unweighted.\n"
    "\n" DEVICE_HELP KERNEL_JOB_HELP "\n"
    "Example:\n"
    "  printf 'x,y\\n0,0\\n1,0\\n' | drove forces - --sight 3\n";

typedef struct Row {
    float cohesion[3], alignment[3], separation[3];
    uint32_t seen;
} Row;

int forces_command(int count, char **args) {
    KernelJob job;
    open_job(&job, count, args, JOB_FORCES, help);
    Row *rows = allocate(job.table.agents.count, sizeof *rows);
    drove_steering out;
    drove_steering_init(&out, sizeof out);
    out.cohesion = drove_floats(rows->cohesion, rows->cohesion + 1, sizeof *rows);
    out.alignment = drove_floats(rows->alignment, rows->alignment + 1, sizeof *rows);
    out.separation = drove_floats(rows->separation, rows->separation + 1, sizeof *rows);
    out.seen = drove_strided(&rows->seen, sizeof *rows);
    if (job.options.dimensions == 3) {
        out.cohesion.z = drove_strided(rows->cohesion + 2, sizeof *rows);
        out.alignment.z = drove_strided(rows->alignment + 2, sizeof *rows);
        out.separation.z = drove_strided(rows->separation + 2, sizeof *rows);
    }
    drove_error error;
    require(drove_steer(job.flock, &job.table.agents, &out, &error), &error);

    fputs("id,seen", job.out->file);
    print_vector_names(&job, "cohesion_");
    print_vector_names(&job, "alignment_");
    print_vector_names(&job, "separation_");
    fputc('\n', job.out->file);
    for (size_t i = 0; i < job.table.own_count; i++) {
        char cells[MAX_ROW_BYTES];
        *cells = ',';
        char *end = put_integer(cells + 1, rows[i].seen);
        end = put_vector(end, &job, NULL, rows[i].cohesion);
        end = put_vector(end, &job, NULL, rows[i].alignment);
        end = put_vector(end, &job, NULL, rows[i].separation);
        print_row(&job, drove_agent_file_id(job.table.file, i), cells, end);
    }
    free(rows);
    close_job(&job);
    return EXIT_DONE;
}
