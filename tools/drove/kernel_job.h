/* What `drove forces`, `drove step` and `drove-mpi step` share: the flags, the agent file and a
 * flock for it. */
#ifndef DROVE_KERNEL_JOB_H
#define DROVE_KERNEL_JOB_H

#include "agent_table.h"
#include "cli/agent_flags.h"
#include "cli/arguments.h"
#include "cli/atomic_file.h"

#define KERNEL_JOB_HELP                                                                            \
    "  --out FILE       write the result there, whole or not at all (default: standard output)\n"  \
    "  --sight METRES   how far an agent sees (default 5)\n"                                       \
    "  --space METRES   the distance within which agents part (default 1.5)\n"                     \
    "  --view DEGREES   the whole view angle, centred on the heading (default 270)\n"              \
    "  --dimensions 3   read z and vz too; every vector gains a z, and the view is a cone\n"       \
    "  --wrap W,H[,D]   join the sides of a world this large; 'open' leaves an axis open\n"        \
    "  --by-id          break ties by the ids, which must be whole numbers, and not by rows\n"     \
    "  --ghosts FILE    agents that are seen, but neither stepped nor printed\n"                   \
    "  --budget N       count at most N candidates per agent (default: exact neighbours)\n"        \
    "  --threads N      use at most N threads (default: all that are allowed)\n"                   \
    "  --isa NAME       an instruction set, such as avx2 (default: the best here)\n"               \
    "\nTo read the file:\n" AGENT_FLAGS_HELP "\n"                                                  \
    "AGENTS.csv has a header with x,y and optionally id,vx,vy, in metres and seconds;\n"           \
    "- reads standard input. Threads and instruction sets never change the output.\n"

#define DEVICE_HELP                                                                                \
    "  --device NAME    cpu (default), gpu, or opencl:N from drove devices; the output is the "    \
    "same\n"

#define STEP_JOB_HELP                                                                              \
    "  --steps N        how many steps of 1/30 s\n"                                                \
    "  --min-speed V    no agent goes slower than this, in m/s (default 0)\n"                      \
    "  --max-speed V    nor faster than this (default 2)\n"                                        \
    "  --radius METRES  agents are discs or balls this large, which do not overlap\n"

#define JOB_STEP_SECONDS (1.0f / 30)

/* Each has the flags of those after it. */
typedef enum JobKind { JOB_MPI_STEP, JOB_STEP, JOB_FORCES } JobKind;

typedef struct KernelJob {
    drove_agent_file_options reading; /* first, for its flags */
    drove_options options;
    drove_profile profile;
    int64_t steps; /* -1 until --steps is given */
    float radius;  /* m; 0 for points */
    bool by_id;
    const char *ghosts_path, *device;
    List wrap;
    bool has_max_speed;
    const char *save_path, *resume_path, *out_path;
    AtomicFile *out;
    int64_t steps_between_saves; /* 0 to save only at the end */
    AgentTable table;
    drove_flock *flock; /* still empty */
} KernelJob;

/* Reads the command line and the file, or quits. */
void read_job(KernelJob *job, int count, char **args, JobKind kind, const char *help);

/* That, and then makes the flock. */
void open_job(KernelJob *job, int count, char **args, JobKind kind, const char *help);

/* Puts the output in its place, or quits. */
void close_job(KernelJob *job);

/* A radius for each agent and ghost, for the caller to free; NULL if they are points. */
float *radii_of(const KernelJob *job);

/* Prints the header's columns for one vector: a comma and a name for each axis. */
void print_vector_names(const KernelJob *job, const char *prefix);

enum { MAX_ROW_BYTES = 512 }; /* of the cells after the id */

/* Writes a comma and a number for each axis, and returns their end. `origin` may be NULL. */
char *put_vector(char *to, const KernelJob *job, const double *origin, const float *parts);

/* Prints an id and the cells that follow it. */
void print_row(const KernelJob *job, const char *id, char *cells, char *end);

#endif
