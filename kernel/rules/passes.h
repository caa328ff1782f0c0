/* The passes that part bodies. They are numbered from 1, and end once one wakes nobody. */
#ifndef DROVE_RULES_PASSES_H
#define DROVE_RULES_PASSES_H

#include <stdint.h>

/* In a jam the passes that push may run out. Up to this many more then take back the moves that
 * made a deep overlap. */
enum { TAKING_BACK_PASSES = 1024 };

/* See grid/giants.h. The grid's reach is at least the widest one's radius over the second. */
enum { MAX_GIANTS = 256, GIANT_IN_REACHES = 8 };

/* m: two bodies count for each other only if they began the step this near. Each `extra` is a
 * giant's radius, or 0. */
static inline float range_of_pair(float reach, float extra, float its_extra) {
    return extra + its_extra + reach;
}

/* Of the sum of two radii: bodies no nearer than that are left alone. Later passes allow more, so
 * that they come to an end. */
static inline float allowed_share_in(uint32_t pass, uint32_t pushing_passes) {
    return pass == 1 ? 0.995f : pass <= pushing_passes ? 0.99f : 0.96f;
}

#endif
