/* What can be timed. A new scenario is one function and one line in scenarios.c. */
#ifndef DROVE_BENCH_SCENARIOS_H
#define DROVE_BENCH_SCENARIOS_H

#include "devices.h"
#include "engines/engine.h"

typedef struct Scenario Scenario;

/* One benchmark. */
typedef struct Point {
    char name[160];
    const Scenario *scenario;
    const Engine *peer;   /* NULL for drove */
    const Device *device; /* NULL for the CPU */
    const drove_agent_file *file;
    const UserScene *user_scene;
    uint32_t sheep, threads;
    drove_isa isa;
    double neighbours;
    double sight;    /* m, for a file; 0 for the standard one */
    double holds_hz; /* above 0, `sheep` is to be the most that hold this rate */
    bool paced;
    bool headline; /* asked for by the flags, and not added by --survey or --peers */
} Point;

struct Scenario {
    const char *name;
    Scene (*make)(const Point *point);
    const Engine *engine;
    bool has_density; /* --neighbours applies */
    bool suits_peers, is_volume;
    bool needs_cpu;         /* it has a budget, or is not the kernel alone */
    const Engine *own_peer; /* for a job that the flocking peers do not do; or NULL */
    /* Only to estimate how long a plan takes: */
    float extra_cost; /* of a step, in steps of the standard workload */
    uint32_t setup_steps;
};

/* Ends with a NULL name. The first is the default. */
extern const Scenario scenarios[];

/* The user's own crowd. */
extern const Scenario file_scenario, volume_file_scenario, scene_file_scenario;

#endif
