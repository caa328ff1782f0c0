/* An agent as it travels and is saved: a 32-bit word for each field that the flock has. */
#ifndef DROVE_MPI_RECORDS_H
#define DROVE_MPI_RECORDS_H

#include "base/compiler.h"
#include "part.h"

/* The order is that of a checkpoint, so add only at the end. */
typedef enum Field {
    FIELD_ID,
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_VX,
    FIELD_VY,
    FIELD_VZ,
    FIELD_FORCE_X,
    FIELD_FORCE_Y,
    FIELD_FORCE_Z,
    FIELD_WANTED_X,
    FIELD_WANTED_Y,
    FIELD_WANTED_Z,
    FIELD_PROFILE,
    FIELD_GROUP,
    FIELD_MAX_SPEED,
    FIELD_GHOST,
    FIELD_RADIUS,
    FIELD_MASS,
    FIELD_HAS_WANTED,
    FIELD_COUNT
} Field;

static inline uint32_t words_in_record(uint32_t fields) { return count_set_bits(fields); }

/* Those that a batch gives, with those that every agent has. */
uint32_t drove_fields_of(const drove_agents *agents, uint32_t dimensions);

/* Appends the records of the agents at these places, or at all of them if `places` is NULL. */
void drove_pack(Part *part, const drove_arrays *arrays, const uint32_t *places, uint32_t count,
                Words *records);

/* Adds them at the end of a flock's arrays, with every bit as it was, and appends their handles.
 * From the `first_ghost`-th on they are ghosts; UINT32_MAX for none. */
void drove_unpack(Part *part, drove_flock *flock, const uint32_t *records, uint32_t count,
                  uint32_t first_ghost, Words *handles);

#endif
