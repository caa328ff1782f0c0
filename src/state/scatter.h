/* Random places on the walkable ground. */
#ifndef DROVE_STATE_SCATTER_H
#define DROVE_STATE_SCATTER_H

#include "state/random.h"

typedef struct Scattering {
    const char *kind; /* what an error calls one of them */
    uint32_t first_id, count;
    Purpose purpose;
    float radius;          /* m: they are put at least this far from walls */
    drove_vectors corners; /* of the area; with none, they go anywhere */
    size_t corner_count;
} Scattering;

/* Makes a position for each. The array is the caller's to return to the simulation's heap. */
drove_status drove_scatter_positions(drove_sim *sim, const Scattering *wanted, Vec **positions,
                                     drove_error *error);

#endif
