/* The flee field in a window round one dog. It is kept as the difference that the walls make to
 * flight on open ground, so where they make none a sheep flees exactly away from the dog's true
 * position, with no trace of the grid. It is a pure function of the dog's hex and the gates. */
#ifndef DROVE_FLEE_H
#define DROVE_FLEE_H

#include "hex/march.h"

enum {
    FLEE_RADIUS = 20,
    FLEE_COLUMNS = 2 * FLEE_RADIUS + 3,
    FLEE_ROWS = 49,
    FLEE_HEXES = FLEE_COLUMNS * FLEE_ROWS
};

typedef struct Escape {
    Vec bend;     /* turns the straight line from the dog into the way to go */
    float detour; /* m: how much longer the dog's path is than that line */
} Escape;

typedef struct FleeField {
    Hex centre;
    uint32_t era; /* the simulation's when it was made; 0 for never */
    bool bends;   /* else there is no wall near, and `escapes` is not filled */
    Escape escapes[FLEE_HEXES];
} FleeField;

/* The same two passes on open ground, for one gain. */
typedef struct OpenFlight {
    float gain;
    float distance[FLEE_HEXES];
    Vec way[FLEE_HEXES];
} OpenFlight;

/* One worker's room for the two passes. */
size_t drove_flee_workspace_bytes(void);

void drove_prepare_open_flight(OpenFlight *open, float gain, void *workspace);
void drove_fill_flee_field(FleeField *field, const OpenFlight *open, const Surveyor *surveyor,
                           void *workspace);

/* `near_a_wall` may be false only if none is within 1 m. */
Escape drove_escape_at(const FleeField *field, Barriers barriers, Vec at, bool near_a_wall);

#endif
