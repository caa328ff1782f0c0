/* Keeps a simulation's flee fields up to date. */
#ifndef DROVE_FIELDS_H
#define DROVE_FIELDS_H

#include "hex/flee.h"

#include <drove/sim.h>

/* All of it is cache: none is saved. The pointers stay NULL on ground without walls. */
typedef struct Fields {
    uint32_t era; /* counts changes of the gates or the gain, from 1 */
    uint32_t surveyed_era;
    uint32_t *surveys;
    OpenFlight *open;
    char *workspaces;
} Fields;

bool drove_reserve_fields(drove_sim *sim);
void drove_free_fields(Fields *fields, Heap *heap);

/* Empties the cache first, if a gate has moved. */
Surveyor drove_surveyor_of(drove_sim *sim);

/* Those of the dogs that have sheep near, which needs a binned flock; or else all of them. */
void drove_refresh_flee_fields(drove_sim *sim, bool only_near_sheep);

#endif
