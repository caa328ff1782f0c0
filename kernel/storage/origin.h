/* Keeps the double-precision origin near the bulk of the agents, where float32 is finest. It is
 * judged from the median of a sample, so strays do not move it. */
#ifndef DROVE_ORIGIN_H
#define DROVE_ORIGIN_H

#include "base/origin_sample.h"
#include "base/views.h"
#include "storage/storage.h"

typedef struct Origin {
    Point3 at;
    bool follows[AXES]; /* along any other axis it stays at 0 */
    uint32_t steps_since_check;
    uint64_t placed_since_check; /* agents added or teleported */
    uint64_t age;                /* steps */
} Origin;

static inline void count_step(Origin *origin) {
    origin->steps_since_check++;
    origin->age++;
}

/* The origin that suits these positions, which is `current` if that is near enough. */
Point3 drove_origin_for(const Origin *origin, Point3 current, const drove_vectors *positions,
                        uint32_t count);

/* Moves the origin, and the stored positions with it. */
void drove_move_origin(Origin *origin, Storage *storage, Point3 to);

/* Before `count` agents are added at these positions. */
void drove_centre_for_adding(Origin *origin, Storage *storage, const drove_vectors *positions,
                             const drove_values *ids, uint32_t count);

/* Before a step: catches up with a flock that has travelled, or been moved a few at a time. */
void drove_follow_flock(Origin *origin, Storage *storage);

#endif
