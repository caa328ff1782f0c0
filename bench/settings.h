/* drove-bench's command line. */
#ifndef DROVE_BENCH_SETTINGS_H
#define DROVE_BENCH_SETTINGS_H

#include "harness_flags.h"
#include "machine/placement.h"
#include "user_scene.h"

#include "cli/arguments.h"

#include <drove/io.h>

enum { MAX_SHEEP = 100000000 };

typedef struct Settings {
    drove_agent_file_options reading; /* first, for its flags */
    List sheep, threads, isas, neighbours;
    List scenarios; /* indices into the table */
    List devices;   /* their numbers */
    drove_agent_file *file;
    const char *file_path;
    uint32_t dimensions; /* of the file; 0 if not given */
    double sight;        /* m, for the file; 0 if not given */
    const UserScene *scene;
    const char *scene_path;
    double scene_seconds; /* below 0 if not given */
    double largest_at;    /* Hz; 0 if not given */
    const char *timeline_path;
    HarnessFlags harness;
    Pinning pinning;
    bool weak, paced, peers, survey, ceiling, brief;
} Settings;

/* Takes the words that Google Benchmark left, and keeps the fields for its flags. Quits if they are
 * wrong. */
void read_settings(Settings *settings, int count, char **args);

extern const char bench_help[];

#endif
