/* A ground as it stands now, with its gates and its features. A ground itself never changes, so a
 * site has a copy, which shares the walls and their lists until a feature is first added. */
#ifndef DROVE_GROUND_SITE_H
#define DROVE_GROUND_SITE_H

#include "ground/features.h"
#include "ground/walls.h"

typedef struct Site {
    drove_ground ground; /* its heap holds all of the site's memory */
    const drove_ground *base;
    /* By gate_slot: */
    uint8_t *gates;    /* as in Barriers */
    uint8_t *routable; /* 1 where a route may lead: the gate is open, or is due to be */
    double *opens_at;  /* s, for a shut gate that is due to open; else INFINITY */
    uint8_t *has_capacity;
    float *queue_seconds; /* that one who came now would wait, at it or at a gate beside it */

    float longest_queue; /* of those */

    /* The ground's bounds are cut into 64 rows of 64. A bit is set where there is any gate. */
    uint64_t gate_rows[64];
    Vec cuts_per_metre;

    uint32_t conditional_gates, present[FEATURE_KINDS]; /* counts */

    bool is_editable;
    uint32_t wall_capacity, feature_capacity;
    uint32_t *wall_order; /* 0 for the ground's own, and else the feature's id plus 1 */
    DynamicArray free_walls;
    uint32_t next_id;
} Site;

/* Close it even after a failure. Every gate is shut. */
bool drove_open_site(Site *site, Heap heap, const drove_ground *base);
void drove_close_site(Site *site);

static inline Barriers barriers_at(const Site *site) {
    return (Barriers){&site->ground, site->gates};
}

static inline Barriers barriers_to_routes(const Site *site) {
    return (Barriers){&site->ground, site->routable};
}

/* Such a gate is no wall to a route, but its legs must allow for it. */
static inline bool is_conditional(const Site *site, uint32_t gate_slot) {
    return site->routable[gate_slot] &&
           (site->gates[gate_slot] != GATE_OPEN || site->has_capacity[gate_slot]);
}

/* The rows of `gate_rows` that a box meets, and the bits in each. */
static inline uint64_t cuts_under(const Site *site, Bounds box, Range *rows) {
    const Vec corner = site->base->bounds.low;
    const Vec scale = site->cuts_per_metre;
    const uint32_t left = (uint32_t)clamped((box.low.x - corner.x) * scale.x, 0, 63);
    const uint32_t right = (uint32_t)clamped((box.high.x - corner.x) * scale.x, 0, 63);
    *rows = (Range){(uint32_t)clamped((box.low.y - corner.y) * scale.y, 0, 63),
                    (uint32_t)clamped((box.high.y - corner.y) * scale.y, 0, 63) + 1};
    return UINT64_MAX << left & UINT64_MAX >> (63 - right);
}

/* A quick test, which is false for most lines that cross no gate with a condition. */
static inline bool may_meet_condition(const Site *site, Vec from, Vec to) {
    if (!site->conditional_gates) return false;
    Range rows;
    const uint64_t columns = cuts_under(site, including((Bounds){from, from}, to), &rows);
    for (uint32_t row = rows.begin; row < rows.end; row++)
        if (site->gate_rows[row] & columns) return true;
    return false;
}

/* The nearest spot where a body is clear of the obstacles, on its own side of the ground's walls if
 * there is one. It is `at` itself if that is clear. */
Vec drove_step_out(const Site *site, float radius, Vec at);

/* Of what the host gave, but for its corners. */
drove_status drove_check_feature(const Feature *given, const char *name, drove_error *error);

/* The rest return false if there is no memory, and have then changed nothing. */

/* Lets it take features. An open ground grows to hold them in `bounds`, which holds its own. */
bool drove_make_site_editable(Site *site, Bounds bounds);

/* At the end, with the id that it has, and not yet present. Its corners are copied. */
bool drove_add_feature(Site *site, const Feature *given);

bool drove_show_feature(Site *site, Feature *feature);
void drove_hide_feature(Site *site, Feature *feature);

/* It must be hidden. */
void drove_forget_feature(Site *site, Feature *feature);

#endif
