/* Something that steps a scene: drove in one of its modes, or a peer. */
#ifndef DROVE_BENCH_ENGINE_H
#define DROVE_BENCH_ENGINE_H

#include "metrics.h"
#include "scene.h"

typedef void (*Visitor)(void *context, uint32_t index, Agent agent, uint32_t seen);

typedef struct Engine {
    const char *name;
    /* The scene must outlive the state that this returns. */
    void *(*open)(const Scene *scene, const drove_options *options);
    void (*close)(void *state);
    void (*restore)(void *state); /* back to the scene's start */
    void (*step)(void *state);    /* the part that is timed */
    /* Shows every agent, in any order. */
    void (*visit)(void *state, Visitor visitor, void *context);

    /* Optional: */
    void (*after_step)(void *state);    /* the host's own work, untimed */
    drove_flock *(*flock)(void *state); /* NULL for a peer */
    drove_sim *(*sim)(void *state);
    bool (*check)(void *state, drove_error *why);        /* instead of check_engine */
    uint64_t (*arrived)(void *state);                    /* for an engine that walks people */
    void (*note_metrics)(void *state, Metrics *metrics); /* its own, after a repetition */
    uint32_t max_agents, max_threads;
    bool takes_volumes; /* of a peer */
    /* An engine with other rules names its limit on neighbours, and is checked on that alone. */
    uint32_t max_neighbours;
    float extra_cost;       /* of a peer, as for a Scenario */
    const char *difference; /* how its work differs from drove's */
} Engine;

/* From the scene's start, so many steps. */
static inline void start_engine(const Engine *engine, void *state, int steps) {
    engine->restore(state);
    for (int step = 0; step < steps; step++) {
        engine->step(state);
        if (engine->after_step) engine->after_step(state);
    }
}

extern const Engine resident_engine, host_engine, pasture_engine, crowd_engine, scene_file_engine;
extern const Engine errands_engine, chase_engine, rollback_engine, horde_engine;
extern const Engine routes_engine, single_routes_engine, walls_engine, single_walls_engine;

void visit_flock(drove_flock *flock, Visitor visitor, void *context);

/* Those that flock. Ends with NULL. */
extern const Engine *const peers[];

/* DetourCrowd with goals and avoidance, if it was found when building. */
extern const Engine walking_detour_engine;

#endif
