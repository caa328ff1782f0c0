/* What `drove forces` and `drove step` share: the flags, the agent file and a flock for it. */
#ifndef DROVE_CROWD_H
#define DROVE_CROWD_H

#include "cli/arguments.h"

#include <drove/io.h>

#define CROWD_HELP                                                                                 \
    "  --sight METRES   how far an agent sees (default 5)\n"                                       \
    "  --space METRES   the distance within which agents part (default 1.5)\n"                     \
    "  --view DEGREES   the whole view angle, centred on the heading (default 270)\n"              \
    "  --budget N       count at most N candidates per agent (default: exact neighbours)\n"        \
    "  --threads N      use at most N threads (default: all that are allowed)\n"                   \
    "  --isa NAME       an instruction set, such as avx2 (default: the best here)\n"               \
    "\n"                                                                                           \
    "AGENTS.csv has a header with x,y and optionally id,vx,vy, in metres and seconds;\n"           \
    "- reads standard input. Threads and instruction sets never change the output.\n"

typedef struct Crowd {
    drove_options options;
    drove_profile profile;
    int64_t steps; /* -1 until --steps is given */
    drove_agent_file *file;
    drove_agents agents;
    drove_flock *flock; /* still empty */
} Crowd;

/* Reads the command line and the file, or quits. */
void open_crowd(Crowd *crowd, int count, char **args, bool needs_steps, const char *help);
void close_crowd(Crowd *crowd);

#endif
