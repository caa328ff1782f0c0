/* How the ranks of drove-mpi keep together. The first reads the command line and the files, and
 * alone prints. The others wait for its orders. However a rank exits, all of them end. */
#ifndef DROVE_MPI_RANKS_H
#define DROVE_MPI_RANKS_H

#include <drove/mpi.h>
#include <stdbool.h>

/* Starts MPI, and sees that it is ended. Only the first rank returns. */
void start_ranks(int *argc, char ***argv);

int rank_count(void);
bool is_first_rank(void);

typedef enum Task { TASK_STEP, TASK_TIME_WINDOW, TASK_COUNT } Task;

/* By Task. Each gets the bytes of the first rank's order, in which pointers mean nothing. */
extern void (*const tasks[TASK_COUNT])(void *order);

/* From the first rank: has every rank do the task, and does it too. */
void run_on_all_ranks(Task task, void *order, size_t size);

/* In a task that every rank is giving up. Only the first returns, and may then quit. */
void leave_task(void);

/* In a task, for the result of a collective call. A failure is told once, and ends the program. */
void require_on_all_ranks(drove_status status, const drove_error *error);

#endif
