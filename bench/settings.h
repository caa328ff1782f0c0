/* drove-bench's command line. */
#ifndef DROVE_BENCH_SETTINGS_H
#define DROVE_BENCH_SETTINGS_H

#include "machine/placement.h"

#include "cli/arguments.h"

#include <drove/io.h>

enum { MAX_SHEEP = 100000000 };

typedef struct Settings {
    List sheep, threads, isas, neighbours;
    List scenarios; /* indices into the table */
    drove_agent_file *file;
    const char *file_path;
    uint32_t dimensions; /* of the file; 0 if not given */
    Pinning pinning;
    bool weak, paced, peers, survey, ceiling, brief;
} Settings;

/* Takes the words that Google Benchmark left. Quits if they are wrong. */
void read_settings(Settings *settings, int count, char **args);

extern const char bench_help[];

#endif
