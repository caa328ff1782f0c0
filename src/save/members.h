/* What a save holds of any population. Members are in order of id. */
#ifndef DROVE_SAVE_MEMBERS_H
#define DROVE_SAVE_MEMBERS_H

#include "state/archive.h"
#include "state/sim.h"

/* The arrays, and each member's place in them. It lasts until the next use of the scratch. */
typedef struct InOrder {
    drove_arrays arrays;
    const uint32_t *places;
} InOrder;

InOrder drove_members_in_order(Population *population);

/* Of the `n`th, who is enrolled already. The population's next_id must have been loaded. */
uint32_t drove_serialize_id(Archive *archive, Population *population, uint32_t n);

/* Once all of those are loaded: gives them to the flock. */
void drove_finish_ids(Archive *archive, const Population *population);

/* Of the sheep and the people, on a ground with floors. */
void drove_serialize_images(Archive *archive, drove_sim *sim);

#endif
