/* What a sheep senses when it decides, and the urges that follow. An urge is a vector about 1 long
 * at its strongest, which the state's weight turns into a force. */
#ifndef DROVE_MIND_H
#define DROVE_MIND_H

#include "sim.h"

/* What the sheep of one phase share. */
typedef struct Moment {
    const drove_sim *sim;
    Herd herd;
    uint64_t luck;
    const float *heard; /* the alarm of each sheep's neighbours; NULL in steps without listening */
} Moment;

typedef struct Mind {
    const Moment *moment;
    uint32_t place;
    Vec at, heading;

    float room; /* to the nearest shut wall; at most ray_length */
} Mind;

/* The dogs that some of a batch of sheep may fear, or all of them if `count` is over the limit. */
enum { MOST_DOGS_LISTED = 64 };
typedef struct NearDogs {
    uint32_t count;
    uint16_t index[MOST_DOGS_LISTED];
} NearDogs;

typedef struct Fright {
    float alarm;
    Vec flight;
} Fright;

void drove_find_near_dogs(const drove_sim *sim, Bounds sheep, NearDogs *dogs);
Fright drove_fright(const Mind *mind, const NearDogs *dogs);

/* The shut walls that rays can reach. */
enum { MOST_WALLS_LISTED = 64 };
typedef struct WallsInView {
    List unlisted; /* those that there was no room for, still to be sifted */
    uint32_t count;
    const Wall *walls[MOST_WALLS_LISTED];
} WallsInView;

typedef struct Outlook {
    Vec avoidance, clearing;
} Outlook;

/* Returns the room, and renews the herd's bound on it. */
float drove_find_walls(const Mind *mind, WallsInView *view);
Outlook drove_cast_rays(const Mind *mind, WallsInView *view, float free_length[RAYS]);

/* The way to a herd out of sight, packed as in the herd's column. */
uint32_t drove_look_for_herd(const Mind *mind, float sight);

#endif
