#include "api/validate.h"

#include "base/errors.h"
#include "base/views3.h"

#include <stdio.h>

/* Each of these checks the agents before `range->end`, and if one is bad, moves the end to it and
 * describes it. Run in turn, they leave the first bad agent and its first bad field. */

static void check_vectors(View3 view, const char *name, double limit, Range *range,
                          drove_error *error) {
    if (!view.xy.x) return;
    for (uint32_t i = range->begin, end = range->end; i < end; i++) {
        Point3 point = read_point(&view, i);
        if (fabs(point.x) <= limit && fabs(point.y) <= limit && fabs(point.z) <= limit) continue;
        char z[32] = "";
        if (view.z.data) snprintf(z, sizeof z, ", %g", point.z);
        drove_describe(error,
                       "agent %u: %s is (%g, %g%s); each part must be a number from %g to %g", i,
                       name, point.x, point.y, z, -limit, limit);
        range->end = i;
        return;
    }
}

static void check_ghosts(const drove_values *view, Range *range, drove_error *error) {
    for (uint32_t i = range->begin, ghost; view->data && i < range->end; i++) {
        memcpy(&ghost, value_at(view, i), sizeof ghost);
        if (ghost <= 1) continue;
        drove_describe(error, "agent %u: ghost is %u; it must be a uint32_t of 0 or 1", i, ghost);
        range->end = i;
    }
}

static void check_profiles(const drove_values *view, uint32_t profiles, Range *range,
                           drove_error *error) {
    for (uint32_t i = range->begin, profile; view->data && i < range->end; i++) {
        memcpy(&profile, value_at(view, i), sizeof profile);
        if (profile < profiles) continue;
        drove_describe(error, "agent %u: profile is %u, but the table ends at %u", i, profile,
                       profiles - 1);
        range->end = i;
    }
}

static void check_speeds(const drove_values *view, Range *range, drove_error *error) {
    for (uint32_t i = range->begin; view->data && i < range->end; i++) {
        float speed;
        memcpy(&speed, value_at(view, i), sizeof speed);
        if (speed >= 0) continue;
        drove_describe(error, "agent %u: max_speed is %g; it must be 0 or more", i, speed);
        range->end = i;
    }
}

typedef struct Validation {
    const drove_flock *flock;
    const drove_agents *agents;
} Validation;

static uint32_t first_bad(const Validation *validation, Range range, drove_error *error) {
    const drove_agents *agents = validation->agents;
    uint32_t end = range.end;
    check_vectors(VIEW3(agents, position), "position", DROVE_MAX_COORDINATE, &range, error);
    check_vectors(VIEW3(agents, velocity), "velocity", DROVE_MAX_MAGNITUDE, &range, error);
    check_vectors(VIEW3(agents, heading), "heading", DROVE_MAX_MAGNITUDE, &range, error);
    check_vectors(VIEW3(agents, force), "force", DROVE_MAX_MAGNITUDE, &range, error);
    check_profiles(&agents->profile, validation->flock->table.count, &range, error);
    check_speeds(&agents->max_speed, &range, error);
    check_ghosts(&agents->ghost, &range, error);
    return range.end < end ? range.end : NO_INDEX;
}

static void validate_range(void *context, Range range, uint32_t worker) {
    const Validation *validation = context;
    Tally *tally = &validation->flock->storage.tallies[worker];
    tally->first_bad = min_u32(tally->first_bad, first_bad(validation, range, NULL));
}

drove_status drove_validate(drove_flock *flock, const drove_agents *agents, drove_error *error) {
    Validation validation = {flock, agents};
    uint32_t workers = workers_of(&flock->storage);
    uint32_t bad = NO_INDEX;
    for (uint32_t worker = 0; worker < workers; worker++)
        flock->storage.tallies[worker].first_bad = NO_INDEX;
    for_each_chunk(&flock->storage, (uint32_t)agents->count, validate_range, &validation);
    for (uint32_t worker = 0; worker < workers; worker++)
        bad = min_u32(bad, flock->storage.tallies[worker].first_bad);
    if (bad == NO_INDEX) return DROVE_OK;
    first_bad(&validation, (Range){bad, bad + 1}, error);
    return DROVE_BAD_INPUT;
}
