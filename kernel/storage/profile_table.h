/* The table of profiles, in the form that the inner loops use. */
#ifndef DROVE_PROFILE_TABLE_H
#define DROVE_PROFILE_TABLE_H

#include "rules/params.h"

#include <drove/kernel.h>
#include <stdbool.h>
#include <stdint.h>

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
