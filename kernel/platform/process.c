#include "platform/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <unistd.h>

/* The flags are the seventh field after the name, which may itself hold spaces and brackets. */
static bool forked_without_exec(void) {
    enum { FLAGS_FIELD = 7, FORK_NO_EXEC = 0x40 };
    char text[256] = "";
    FILE *file = fopen("/proc/self/stat", "r");
    if (!file) return false;
    const char *at = fread(text, 1, sizeof text - 1, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    for (int field = 0; at && field < FLAGS_FIELD; field++) at = strchr(at + 1, ' ');
    return at && strtoul(at, NULL, 10) & FORK_NO_EXEC;
}

Process drove_this_process(void) { return (Process){getpid(), forked_without_exec()}; }
bool drove_has_forked(Process since) { return since.is_a_fork || since.id != getpid(); }

#else

Process drove_this_process(void) { return (Process){0}; }
bool drove_has_forked(Process since) { return since.is_a_fork; }

#endif
