/* Whether this process is a fork, in which OpenMP may believe in threads that it no longer has. */
#ifndef DROVE_PROCESS_H
#define DROVE_PROCESS_H

#include <stdbool.h>

typedef struct Process {
    long id;
    bool is_a_fork; /* known only on Linux */
} Process;

Process drove_this_process(void);

/* Whether the process was a fork already, or has been forked since. */
bool drove_has_forked(Process since);

#endif
