/* A command runs on the first rank, and its task on all of them. */
#ifndef DROVE_MPI_COMMANDS_H
#define DROVE_MPI_COMMANDS_H

int step_command(int count, char **args);
void step_task(void *shared);

/* These are in bench/ranks/. */
int bench_command(int count, char **args);
void time_window_task(void *order);

#endif
