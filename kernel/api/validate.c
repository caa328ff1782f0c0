#include "api/validate.h"

#include "base/errors.h"
#include "base/views.h"

#include <stdio.h>

/* Each of these checks the agents before `range->end`, and if one is bad, moves the end to it and
 * describes it. Run in turn, they leave the first bad agent and its first bad field. */

static void check_vectors(drove_vectors view, const char *name, double limit, Range *range,
                          drove_error *error) {
    if (!view.x) return;
    for (uint32_t i = range->begin, end = range->end; i < end; i++) {
        Point3 point = read_point(&view, i);
        if (fabs(point.x) <= limit && fabs(point.y) <= limit && fabs(point.z) <= limit) continue;
        char z[32] = "";
        if (view.z.data) snprintf(z, sizeof z, ", %g", point.z);
        drove_describe_item(error, "agent", i,
                            ": %s is (%g, %g%s); each part must be a number from %g to %g", name,
                            point.x, point.y, z, -limit, limit);
        range->end = i;
        return;
    }
}

static void check_words(const drove_values *view, const char *name, uint32_t least, uint32_t most,
                        Range *range, drove_error *error) {
    if (!view->data || most - least == UINT32_MAX) return;
    for (uint32_t i = range->begin; i < range->end; i++) {
        uint32_t word = word_at(view, i, 0);
        if (word >= least && word <= most) continue;
        drove_describe_item(error, "agent", i, ": %s is %u; it must be a uint32_t from %u to %u",
                            name, word, least, most);
        range->end = i;
    }
}

static void check_profiles(const drove_values *view, uint32_t profiles, Range *range,
                           drove_error *error) {
    for (uint32_t i = range->begin, profile; view->data && i < range->end; i++) {
        memcpy(&profile, value_at(view, i), sizeof profile);
        if (profile < profiles) continue;
        drove_describe_item(error, "agent", i, ": profile is %u, but the table ends at %u", profile,
                            profiles - 1);
        range->end = i;
    }
}

/* Returns the greatest of them. */
static float check_floats(const drove_values *view, const char *name, float least, float most,
                          Range *range, drove_error *error) {
    float greatest = 0;
    for (uint32_t i = range->begin; view->data && i < range->end; i++) {
        float value;
        memcpy(&value, value_at(view, i), sizeof value);
        greatest = value > greatest ? value : greatest;
        if (value >= least && value <= most) continue;
        drove_describe_item(error, "agent", i, ": %s is %g; it must be from %g to %g", name, value,
                            least, most);
        range->end = i;
    }
    return greatest;
}

/* So that the grid's reach is no more than half of a wrapped world. */
static float max_radius_in(const World *world) {
    double most = DROVE_MAX_MAGNITUDE / REACH_IN_RADII;
    for (uint32_t axis = 0; axis < AXES; axis++)
        if (part_of(world->period, axis) > 0)
            most = fmin(most, part_of(world->period, axis) / 2 / REACH_IN_RADII);
    return (float)most;
}

typedef struct Validation {
    const drove_flock *flock;
    const drove_agents *agents;
} Validation;

static uint32_t first_bad(const Validation *validation, Range range, float *max_radius,
                          drove_error *error) {
    const drove_agents *agents = validation->agents;
    uint32_t end = range.end;
    check_vectors(agents->position, "position", DROVE_MAX_COORDINATE, &range, error);
    check_vectors(agents->velocity, "velocity", DROVE_MAX_MAGNITUDE, &range, error);
    check_vectors(agents->heading, "heading", DROVE_MAX_MAGNITUDE, &range, error);
    /* These two have tighter limits, which depend on the flock. */
    check_profiles(&agents->profile, validation->flock->table.count, &range, error);
    float widest = check_floats(&agents->radius, "radius", 0,
                                max_radius_in(&validation->flock->world), &range, error);
    *max_radius = fmaxf(*max_radius, widest);
#define CHECK_float check_floats
#define CHECK_uint32_t check_words
#define CHECK_VECTOR(NAME, name)                                                                   \
    check_vectors(agents->name, #name, DROVE_MAX_MAGNITUDE, &range, error);
#define CHECK_VALUE(NAME, name, type, unset, least, most)                                          \
    if (COLUMN_##NAME != COLUMN_RADIUS)                                                            \
        CHECK_##type(&agents->name, #name, least, most, &range, error);
    FOR_EACH_OPTIONAL_VECTOR(CHECK_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(CHECK_VALUE)
    return range.end < end ? range.end : NO_INDEX;
}

static void validate_range(void *context, Range range, uint32_t worker) {
    const Validation *validation = context;
    Tally *tally = &validation->flock->storage.tallies[worker];
    tally->first_bad =
        min_u32(tally->first_bad, first_bad(validation, range, &tally->max_radius, NULL));
}

drove_status drove_validate(drove_flock *flock, const drove_agents *agents, float *max_radius,
                            drove_error *error) {
    Validation validation = {flock, agents};
    Tally *tallies = flock->storage.tallies;
    Tally *end = tallies + workers_of(&flock->storage);
    uint32_t bad = NO_INDEX;
    for (Tally *tally = tallies; tally < end; tally++) *tally = (Tally){.first_bad = NO_INDEX};
    for_each_chunk(&flock->storage, (uint32_t)agents->count, validate_range, &validation);
    for (const Tally *tally = tallies; tally < end; tally++) {
        bad = min_u32(bad, tally->first_bad);
        *max_radius = fmaxf(*max_radius, tally->max_radius);
    }
    if (bad == NO_INDEX) return DROVE_OK;
    first_bad(&validation, (Range){bad, bad + 1}, max_radius, error);
    return blame(DROVE_BAD_INPUT, error, DROVE_FAULT_AGENT, bad);
}
