/* The rules as docs/rules.md states them, over all pairs and in double precision. It shares no code
 * with the kernel, and uses angles where the kernel uses algebra. */
#ifndef DROVE_BENCH_REFERENCE_H
#define DROVE_BENCH_REFERENCE_H

#include "scene.h"

typedef struct Expected {
    uint32_t seen;
    double cohesion[3], alignment[3], separation[3];
    double separation_tolerance;
    /* How many are so near the edge of sight or view that rounding may decide either way. */
    uint32_t borderline;
    /* Another agent is on the same point, so a step adds a nudge that the reference lacks. */
    bool stacked;
} Expected;

/* `groups` may be NULL. `slack` is how many metres the subject's positions may be off by. */
Expected reference_rules(const Scene *scene, uint32_t agent, const drove_profile *profile,
                         const uint32_t *groups, double slack);

/* The agent one step later. */
Agent reference_step(const Scene *scene, uint32_t agent, const drove_profile *profile,
                     const Expected *expected, double dt);

/* m, across a seam if that is shorter. */
double distance_in_scene(const Scene *scene, Agent a, Agent b);

#endif
