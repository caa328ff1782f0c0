/* An agent as it travels and is saved: a 32-bit word for each field that the flock has. */
#ifndef DROVE_MPI_RECORDS_H
#define DROVE_MPI_RECORDS_H

#include "base/columns.h"
#include "base/compiler.h"
#include "part.h"

#define ONE_FIELD(NAME, ...) FIELD_##NAME,
#define THREE_FIELDS(NAME, name) FIELD_##NAME##_X, FIELD_##NAME##_Y, FIELD_##NAME##_Z,
// clang-format off
typedef enum Field {
    FIELD_ID,
    FOR_EACH_MOTION_COLUMN(ONE_FIELD)
    FOR_EACH_OPTIONAL_VECTOR(THREE_FIELDS)
    FOR_EACH_OPTIONAL_VALUE(ONE_FIELD)
    FIELD_COUNT
} Field;
// clang-format on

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
