#include "ranks.h"

#include "cli/messages.h"

#include <stdlib.h>
#include <time.h>

enum { QUIT = TASK_COUNT };

static int rank, ranks;
static bool is_in_task; /* so that other ranks may be waiting for this one */

int rank_count(void) { return ranks; }
bool is_first_rank(void) { return rank == 0; }

/* MPI_Wait alone would spin, and slow the ranks that are being timed. */
static void sleep_until_done(MPI_Request *request) {
    const struct timespec pause = {.tv_nsec = 2000000};
    int is_done = 0;
    while (MPI_Test(request, &is_done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !is_done)
        nanosleep(&pause, NULL);
}

typedef struct Heading {
    int task, size;
} Heading;

static Heading share_heading(Heading heading) {
    MPI_Request request;
    MPI_Ibcast(&heading, 2, MPI_INT, 0, MPI_COMM_WORLD, &request);
    sleep_until_done(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return heading;
}

static void take_part(Heading heading, void *order) {
    is_in_task = true;
    MPI_Bcast(order, heading.size, MPI_BYTE, 0, MPI_COMM_WORLD);
    tasks[heading.task](order);
    is_in_task = false;
}

void run_on_all_ranks(Task task, void *order, size_t size) {
    take_part(share_heading((Heading){(int)task, (int)size}), order);
}

/* Their status is 0, so that the first rank's is the program's. */
static _Noreturn void follow_orders(void) {
    for (;;) {
        Heading heading = share_heading((Heading){0});
        if (heading.task == QUIT) exit(EXIT_DONE);
        is_in_task = true;
        void *order = allocate(1, (size_t)heading.size);
        take_part(heading, order);
        free(order);
    }
}

static void end_ranks(void) {
    if (is_in_task) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILED);
    if (is_first_rank()) share_heading((Heading){QUIT, 0});
    MPI_Finalize();
}

void start_ranks(int *argc, char ***argv) {
    int support;
    MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &support);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    atexit(end_ranks);
    if (!is_first_rank()) follow_orders();
}

void leave_task(void) {
    is_in_task = false;
    if (!is_first_rank()) follow_orders();
}

void require_on_all_ranks(drove_status status, const drove_error *error) {
    if (status == DROVE_OK) return;
    leave_task();
    require(status, error);
}
