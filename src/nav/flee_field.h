/* The flee field in a window round one dog. It is kept as the difference that the walls make to
 * flight on open ground, so where they make none a sheep flees exactly away from the dog's true
 * position, with no trace of the grid. It is a pure function of the dog's hex and the walls. */
#ifndef DROVE_NAV_FLEE_FIELD_H
#define DROVE_NAV_FLEE_FIELD_H

#include "nav/fast_marching.h"

enum {
    FLEE_RADIUS = 20,
    FLEE_COLUMNS = 2 * FLEE_RADIUS + 3,
    FLEE_ROWS = 49,
    FLEE_HEXES = FLEE_COLUMNS * FLEE_ROWS
};

typedef struct FleeSample {
    Vec bend;     /* turns the straight line from the dog into the way to go */
    float detour; /* m: how much longer the dog's path is than that line */
} FleeSample;

typedef struct FleeField {
    /* What it was made for: */
    Hex centre;
    float gain; /* 0 if it never was, or the walls near it have changed */

    bool bends; /* else there is no wall near, and `samples` is not filled */
    FleeSample samples[FLEE_HEXES];
} FleeField;

/* The same two passes on open ground, for one gain. */
typedef struct OpenGroundField {
    float gain;
    float distance[FLEE_HEXES];
    Vec direction[FLEE_HEXES];
} OpenGroundField;

/* One worker's room for the two passes. */
size_t drove_flee_workspace_bytes(void);

void drove_fill_open_ground_field(OpenGroundField *open, float gain, void *workspace);
void drove_fill_flee_field(FleeField *field, const OpenGroundField *open, const LinkFinder *finder,
                           void *workspace);

/* `near_a_wall` may be false only if none is within 1 m. */
FleeSample drove_sample_flee_field(const FleeField *field, Barriers barriers, Vec at,
                                   bool near_a_wall);

#endif
