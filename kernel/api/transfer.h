/* Copies agents between the host's views and the flock's columns. */
#ifndef DROVE_TRANSFER_H
#define DROVE_TRANSFER_H

#include "flock.h"

/* Pairs entries of the host's views with places in the storage. */
enum { INDEX_MAP_LENGTH = 256 };
typedef struct IndexMap {
    const uint32_t *entry, *place;
    uint32_t count;
} IndexMap;

static inline bool gives_wanted(const drove_agents *agents) {
    return agents->wanted.x || agents->has_wanted.data;
}

/* The optional columns that these agents need. */
ColumnSet drove_columns_for(const drove_flock *flock, const drove_agents *agents);

/* Reserves room for `total` agents and those columns. With `mixes_wanted`, some will have a wanted
 * velocity and others none. */
drove_status drove_reserve_agents(drove_flock *flock, uint32_t total, const drove_agents *agents,
                                  bool mixes_wanted, drove_error *error);

typedef enum Import {
    AFRESH,
    KEEPING_HEADING, /* an agent that is given a velocity of 0 and no heading keeps the one in its
                        place */
    AS_STORED        /* positions and velocities are from drove_arrays, and keep their bits */
} Import;

/* The agents must be validated and their columns reserved. Returns whether an id has changed. */
bool drove_import(const drove_flock *flock, const drove_agents *agents, IndexMap map, Import kind);

/* A new id breaks the order within a cell. Between these two calls, workers note one in their
 * tallies. */
void drove_watch_ids(const Storage *storage);
bool drove_ids_changed(const Storage *storage);

/* Checks and copies the positions and velocities of a range of places into the back, each from its
 * own index. False if any is out of range. */
bool drove_import_motion(const drove_flock *flock, const drove_agents *agents, Range places);

void drove_export(const drove_flock *flock, const drove_agents *agents, IndexMap map);

/* Writes first, first + 1, ... for one side of a pairing, and returns `list`. */
static inline const uint32_t *counting_from(uint32_t list[INDEX_MAP_LENGTH], uint32_t first,
                                            uint32_t count) {
    for (uint32_t n = 0; n < count; n++) list[n] = first + n;
    return list;
}

#endif
