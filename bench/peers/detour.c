/* DetourCrowd, the crowd library of many game engines. */
#include "cli/messages.h"
#include "engines/engine.h"
#include "peers/crowd.h"

#include <math.h>
#include <stdlib.h>

typedef struct Detour {
    const Scene *scene;
    uint32_t *order;
    Crowd *crowd;
} Detour;

static CrowdRules rules_for(const Scene *scene) {
    drove_profile profile = usual_profile(scene);
    CrowdRules rules = {
        0, 0, scene->side, scene->side, profile.sight, profile.max_speed, profile.separation};
    for (const Agent *a = scene->agents; scene->side == 0 && a < scene->agents + scene->count;
         a++) {
        rules.min_x = fminf(rules.min_x, a->x - 2 * profile.sight);
        rules.min_y = fminf(rules.min_y, a->y - 2 * profile.sight);
        rules.max_x = fmaxf(rules.max_x, a->x + 2 * profile.sight);
        rules.max_y = fmaxf(rules.max_y, a->y + 2 * profile.sight);
    }
    return rules;
}

static void *open_detour(const Scene *scene, const drove_options *options) {
    (void)options;
    Detour *detour = allocate(1, sizeof *detour);
    CrowdRules rules = rules_for(scene);
    *detour = (Detour){scene, spatial_order(scene), crowd_open(&rules, scene->count)};
    if (!detour->crowd) fatal(EXIT_FAILED, "DetourCrowd cannot set up %u agents", scene->count);
    return detour;
}

static void close_detour(void *state) {
    Detour *detour = state;
    crowd_close(detour->crowd);
    free(detour->order);
    free(detour);
}

static void restore(void *state) {
    const Detour *detour = state;
    for (uint32_t at = 0; at < detour->scene->count; at++) {
        Agent agent = detour->scene->agents[detour->order[at]];
        crowd_place(detour->crowd, at, (CrowdAgent){agent.x, agent.y, agent.vx, agent.vy});
    }
}

static void step(void *detour) { crowd_update(((Detour *)detour)->crowd, STEP_SECONDS); }

static void visit(void *state, Visitor visitor, void *context) {
    const Detour *detour = state;
    for (uint32_t at = 0, neighbours; at < detour->scene->count; at++) {
        CrowdAgent walker = crowd_agent(detour->crowd, at, &neighbours);
        visitor(context, detour->order[at], (Agent){walker.x, walker.y, walker.vx, walker.vy, 0, 0},
                neighbours);
    }
}

const Engine detour_engine = {
    .name = "detour",
    .extra_cost = 55,
    .open = open_detour,
    .close = close_detour,
    .restore = restore,
    .step = step,
    .visit = visit,
    .max_agents = 50000, /* its grid has 16-bit links, and an agent can be in several cells */
    .max_threads = 1,
    .max_neighbours = CROWD_MAX_NEIGHBOURS,
    .difference =
        "Other rules: separation from at most 6 neighbours, with no cohesion, alignment or "
        "view angle. It also resolves overlaps and keeps agents on a navmesh, on one "
        "thread. Avoidance and path finding are off.",
};
