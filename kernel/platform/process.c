#include "platform/process.h"

#ifdef __linux__
#include "base/read_text.h"

#include <stdlib.h>
#include <string.h>

/* The flags are the seventh field after the name, which may itself hold spaces and brackets. */
static bool forked_without_exec(void) {
    enum { FLAGS_FIELD = 7, FORK_NO_EXEC = 0x40 };
    char text[256];
    const char *at = read_text("/proc/self", "stat", text, sizeof text) ? strrchr(text, ')') : NULL;
    for (int field = 0; at && field < FLAGS_FIELD; field++) at = strchr(at + 1, ' ');
    return at && strtoul(at, NULL, 10) & FORK_NO_EXEC;
}

Process drove_this_process(void) { return (Process){getpid(), forked_without_exec()}; }
bool drove_has_forked(Process since) { return since.is_a_fork || since.id != getpid(); }

#else

Process drove_this_process(void) { return (Process){0}; }
bool drove_has_forked(Process since) { return since.is_a_fork; }

#endif
