/* The numbers that the rules take from an agent's profile, and their constants. */
#ifndef DROVE_RULES_PARAMS_H
#define DROVE_RULES_PARAMS_H

/* m^2 added to the squared distance in separation, so that it is finite at 0. */
#define SOFTENING 1e-4f

/* Slower than this is rest. The heading is then kept as a velocity of REST_SPEED, too small
 * to matter in any sum, which saves carrying two more columns through the sort. */
#define STOPPED_SPEED 9.313225746154785e-10f /* 2^-30 m/s */
#define REST_SPEED 9.094947017729282e-13f    /* 2^-40 m/s, as DROVE_REST_SPEED */

/* m^2: nobody farther off pushes. A rule's own test rounds differently, hence the margin. */
static inline float pushing_range_squared(float space) {
    return (space * space + SOFTENING) * 1.00001f - SOFTENING;
}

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

#endif
