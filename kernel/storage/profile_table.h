/* The table of profiles, in the form that the inner loops use. */
#ifndef DROVE_PROFILE_TABLE_H
#define DROVE_PROFILE_TABLE_H

#include <drove/kernel.h>
#include <stdbool.h>
#include <stdint.h>

/* m^2 added to the squared distance in separation, so that it is finite at 0. */
#define SOFTENING 1e-4f

/* Slower than this is rest. The heading is then kept as a velocity of DROVE_REST_SPEED, too small
 * to matter in any sum, which saves carrying two more columns through the sort. */
#define STOPPED_SPEED 9.313225746154785e-10f /* 2^-30 m/s */

enum {
    PARAM_SIGHT_SQUARED,
    PARAM_EDGE_PUSH, /* the raw push at `space`, subtracted so that it fades to 0 there */
    PARAM_VIEW,      /* 1 / cos of half the view angle; 0 for a view of 360 degrees */
    PARAM_COHESION,
    PARAM_ALIGNMENT,
    PARAM_SEPARATION,
    PARAM_MAX_ACCELERATION,
    PARAM_MAX_SPEED,
    PARAM_DRIVEN, /* 1 or 0 */
    PARAM_MIN_SPEED,
    PARAM_RESPONSIVENESS,
    PARAM_TIME_GAP,
    PARAM_CROWDING,
    PARAM_PER_LOOK_AHEAD, /* 1/s */
    PARAM_KEEP_RIGHT,
    PARAM_COUNT
};

typedef struct ProfileParams {
    float value[PARAM_COUNT];
    float sight;
} ProfileParams;

enum { MAX_PERMUTED_PROFILES = 32 };

typedef struct ProfileTable {
    ProfileParams *params;
    drove_profile *given;                               /* in the same block */
    float by_param[PARAM_COUNT][MAX_PERMUTED_PROFILES]; /* the same, of the first profiles */
    uint32_t count;
    float min_sight, max_sight, max_space, max_speed;
    float max_cohesion, max_alignment, max_responsiveness; /* of either sign */
    /* In any profile: */
    bool limits_acceleration, has_driven, has_min_speed, has_narrow_view, has_blind_spot;
    bool flocks; /* a weight of cohesion, alignment or separation is not 0 */
} ProfileTable;

static inline float longest_range(const ProfileTable *table) {
    return table->max_sight > table->max_space ? table->max_sight : table->max_space;
}

#endif
