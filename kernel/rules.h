/* A profile in the form that the inner loops use. */
#ifndef DROVE_RULES_H
#define DROVE_RULES_H

#include <stdbool.h>
#include <stdint.h>

/* m^2 added to the squared distance in separation, so that it is finite at 0. */
#define SOFTENING 1e-4f

/* Slower than this is rest. The heading is then kept as a velocity of DROVE_REST_SPEED, too small
 * to matter in any sum, which saves carrying two more columns through the sort. */
#define STOPPED_SPEED 9.313225746154785e-10f /* 2^-30 m/s */

enum {
    RULE_SIGHT_SQUARED,
    RULE_EDGE_PUSH, /* the raw push at `space`, subtracted so that it fades to 0 there */
    RULE_VIEW,      /* 1 / cos of half the view angle; 0 for a view of 360 degrees */
    RULE_COHESION,
    RULE_ALIGNMENT,
    RULE_SEPARATION,
    RULE_MAX_ACCELERATION,
    RULE_MAX_SPEED,
    RULE_DRIVEN, /* 1 or 0 */
    RULE_COUNT
};

typedef struct Rules {
    float value[RULE_COUNT];
} Rules;

typedef struct RuleTable {
    Rules *rules;
    uint32_t count;
    float widest_sight, widest_space;
    bool limits_acceleration, has_driven, has_narrow_view; /* in any profile */
} RuleTable;

#endif
