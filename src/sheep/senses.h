/* What a sheep senses when it decides, and the urges that follow. An urge is a vector about 1 long
 * at its strongest, which the state's weight turns into a force. */
#ifndef DROVE_SHEEP_SENSES_H
#define DROVE_SHEEP_SENSES_H

#include "state/random.h"

/* What the sheep of one phase share. */
typedef struct SheepStep {
    const drove_sim *sim;
    SheepColumns columns;
    uint64_t step_seed;
    const float *
        neighbour_alarm; /* the alarm of each sheep's neighbours; NULL in steps without listening */
} SheepStep;

/* One sheep, taken out of its batch. */
typedef struct Sheep {
    const SheepStep *step;
    uint32_t place;
    Vec at, heading;

    float room; /* to the nearest shut wall; at most ray_length */
} Sheep;

/* The dogs that some of a batch of sheep may fear, or all of them if `count` is over the limit. */
enum { MAX_NEAR_DOGS = 64 };
typedef struct NearDogs {
    uint32_t count;
    uint16_t index[MAX_NEAR_DOGS];
} NearDogs;

typedef struct Fright {
    float alarm;
    Vec flight;
} Fright;

void drove_find_near_dogs(const drove_sim *sim, Bounds around, NearDogs *dogs);
Fright drove_fright(const Sheep *sheep, const NearDogs *dogs);

/* Too slight to spread, and it soon fades. */
Fright drove_wariness(const Sheep *sheep);

/* The shut walls that rays can reach. */
enum { MAX_WALLS_LISTED = 64 };
typedef struct WallsInView {
    List unlisted; /* those that there was no room for, still to be culled */
    uint32_t count;
    const Wall *walls[MAX_WALLS_LISTED];
} WallsInView;

typedef struct WallResponse {
    Vec avoidance, clearing;
} WallResponse;

/* Returns the room, and renews the stored bound on it. */
float drove_find_walls(const Sheep *sheep, WallsInView *view);
WallResponse drove_cast_rays(const Sheep *sheep, WallsInView *view, float free_length[RAYS]);

/* The way to a herd out of sight, packed as in the column to_herd. */
uint32_t drove_look_for_herd(const Sheep *sheep, float sight);

#endif
