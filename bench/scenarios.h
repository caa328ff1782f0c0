/* What can be timed. A new scenario is one function and one line in scenarios.c. */
#ifndef DROVE_BENCH_SCENARIOS_H
#define DROVE_BENCH_SCENARIOS_H

#include "engines/engine.h"

typedef struct Scenario Scenario;

/* One benchmark. */
typedef struct Point {
    char name[128];
    const Scenario *scenario;
    const Engine *peer; /* NULL for drove */
    const drove_agent_file *file;
    uint32_t sheep, threads;
    drove_isa isa;
    double neighbours;
    bool paced;
    bool headline; /* asked for by the flags, and not added by --survey or --peers */
} Point;

struct Scenario {
    const char *name;
    Scene (*make)(const Point *point);
    const Engine *engine;
    bool has_density; /* --neighbours applies */
    bool suits_peers, is_volume;
    const Engine *own_peer; /* for a job that the flocking peers do not do; or NULL */
};

/* Ends with a NULL name. The first is the default. */
extern const Scenario scenarios[];

/* The user's own crowd. */
extern const Scenario file_scenario, volume_file_scenario;

#endif
