#include "cli/messages.h"
#include "cli/subcommands.h"
#include "commands.h"
#include "ranks.h"

void (*const tasks[TASK_COUNT])(void *order) = {
    [TASK_STEP] = step_task, [TASK_TIME_WINDOW] = time_window_task};

static const Subcommand commands[] = {
    {"step", "step the agents in a CSV file across the ranks, with the result of drove step",
     step_command},
    {"bench", "measure how a step scales with the ranks", bench_command},
    {.name = NULL},
};

int main(int argc, char **argv) {
    start_program("drove-mpi");
    start_ranks(&argc, &argv);
    return finish_program(run_subcommand(
        commands, "mpirun -n 4 drove-mpi step agents.csv --steps 300", argc - 1, argv + 1));
}
