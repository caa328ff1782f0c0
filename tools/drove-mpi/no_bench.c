/* For a build without drove-bench, whose harness `drove-mpi bench` uses. */
#include "cli/messages.h"
#include "commands.h"

int bench_command(int count, char **args) {
    (void)count;
    (void)args;
    fatal(EXIT_FAILED,
          "this build has no benchmark: that needs OpenMP, libbenchmark-dev and libhwloc-dev");
}

void time_window_task(void *order) { (void)order; }
