/* The agents of a flock as discs on a ground, whatever kind of creature they are. */
#ifndef DROVE_BODY_BODIES_H
#define DROVE_BODY_BODIES_H

#include "base/dither.h"
#include "ground/walls.h"

#define SLOWEST_MOTION 1e-9f /* m/s: a body below this is at rest */
#define ROOM_ERROR 0.05f     /* m: the rounding that `room` may have gathered */

typedef struct Bodies {
    Barriers barriers;
    const drove_arrays *arrays; /* just integrated, so with the previous state */
    /* No wall, open or shut, is nearer than this. It only saves work, and changes no result. */
    float *room;
    const float *wall_push; /* m/s^2, by profile */
    float dt;
    float kept_speed; /* the share that drag leaves after a step */
    Vec widest_turn;  /* in a step, as a unit vector */
    Dither dither;
} Bodies;

/* For a body that something has pushed since it moved: holds it to the walls and its turn limit. */
void drove_confine_pushed_body(const Bodies *bodies, uint32_t i);

#endif
