/* Where newcomers stand: at the host's points, or at random on the walkable ground. */
#ifndef DROVE_STATE_PLACING_H
#define DROVE_STATE_PLACING_H

#include "state/random.h"

typedef struct Placing {
    size_t count;
    bool is_scattered;
    drove_vectors points; /* one for each; or if they are scattered, the corners of the area */
    size_t corner_count;  /* with none, they go anywhere */
    float radius;         /* m: they are scattered at least this far from walls */
    Purpose purpose;
} Placing;

/* Makes a position for each. The array is the caller's to return to the simulation's heap, even
 * after a failure. */
drove_status drove_place_newcomers(drove_sim *sim, const Population *population,
                                   const Placing *wanted, Vec **positions, drove_error *error);

#endif
