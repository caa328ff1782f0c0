/* Every per-agent array of a flock, in one block of memory.
 *
 * A column is one such array. A place is a position in the columns, and an index is an agent's
 * position in host order. Each column has a front, which holds the agents, and a back, into which a
 * phase writes their next state before the two are swapped. */
#ifndef DROVE_STORAGE_H
#define DROVE_STORAGE_H

#include "base/compiler.h"
#include "base/memory.h"
#include "base/point3.h"
#include "platform/team.h"
#include "storage/column_numbers.h"

#include <stdbool.h>

/* The widest vector. Arrays are padded, and work is divided, in multiples of it. */
enum { MAX_LANES = 16 };

#define NO_INDEX UINT32_MAX

/* The cell key that sorts last. It marks agents that are not yet binned, and the CELL_PADDING
 * places past the end, so that a search needs no test for the end. */
#define NO_CELL UINT64_MAX
enum { CELL_PADDING = 64 };

/* A pass of contacts skips a run of this many bodies if none of them is awake. */
enum { AWAKE_RUN = 8 * MAX_LANES };

enum { COLUMN_LIMIT = COLUMN_EXTRA + DROVE_MAX_EXTRA_COLUMNS };

/* Bit n stands for column n. */
typedef uint64_t ColumnSet;
#define COLUMN_BIT(column) ((ColumnSet)1 << (column))
#define MOVING_COLUMNS (COLUMN_BIT(COLUMN_INDEX) - 1)
#define BASIC_COLUMNS (COLUMN_BIT(COLUMN_ID) - 1)
#define VECTOR_COLUMNS(NAME) (7 * COLUMN_BIT(COLUMN_##NAME##_X))
#define POSITION_COLUMNS (7 * COLUMN_BIT(COLUMN_X))
#define VELOCITY_COLUMNS (7 * COLUMN_BIT(COLUMN_VX))
#define WANTED_COLUMNS VECTOR_COLUMNS(WANTED)
#define OR_ITS_Z(NAME, name) | COLUMN_BIT(COLUMN_##NAME##_Z)
#define Z_COLUMNS (COLUMN_BIT(COLUMN_Z) | COLUMN_BIT(COLUMN_VZ) FOR_EACH_OPTIONAL_VECTOR(OR_ITS_Z))
#define HANDLE_TABLE COLUMN_BIT(COLUMN_LIMIT)

static inline uint32_t first_column(ColumnSet columns) { return lowest_set_bit_of_64(columns); }

#define MOTION_POINTER(NAME, name) float *name;
#define VECTOR_POINTERS(NAME, name) float *name##_x, *name##_y, *name##_z;
#define VALUE_POINTER(NAME, name, type, ...) type *name;

/* The 32-bit columns that travel with an agent through the sort. */
typedef union Columns {
    struct {
        FOR_EACH_MOTION_COLUMN(MOTION_POINTER)
        uint32_t *index, *seen, *id;
        FOR_EACH_OPTIONAL_VECTOR(VECTOR_POINTERS)
        FOR_EACH_OPTIONAL_VALUE(VALUE_POINTER)
        void *extra[DROVE_MAX_EXTRA_COLUMNS];
    };
    void *all[COLUMN_LIMIT];
} Columns;

static inline VectorColumns positions_in(const Columns *agents) {
    return (VectorColumns){agents->x, agents->y, agents->z};
}

static inline VectorColumns velocities_in(const Columns *agents) {
    return (VectorColumns){agents->vx, agents->vy, agents->vz};
}

static inline VectorColumns forces_in(const Columns *agents) {
    return (VectorColumns){agents->force_x, agents->force_y, agents->force_z};
}

static inline VectorColumns wanted_in(const Columns *agents) {
    return (VectorColumns){agents->wanted_x, agents->wanted_y, agents->wanted_z};
}

/* Until the host gives ids, the indices serve. */
static inline const uint32_t *ids_in(const Columns *agents) {
    return agents->id ? agents->id : agents->index;
}

/* Orders the agents in one cell. The index settles it if the host repeats an id. */
static inline uint64_t tie_break(const Columns *agents, size_t place) {
    return agents->id ? (uint64_t)agents->id[place] << 32 | agents->index[place]
                      : agents->index[place];
}

/* What a handle points at. Odd generations are alive. */
typedef struct Slot {
    uint32_t generation;
    uint32_t index; /* in a free slot, the next free slot */
} Slot;

typedef struct HandleTable {
    Slot *slots;       /* NULL until a removal needs them */
    uint32_t *slot_of; /* by index; NO_INDEX for an agent that has been removed */
    uint32_t slots_used, first_free_slot;
    uint32_t salt;
} HandleTable;

typedef struct KeyValues {
    uint64_t *key;
    uint32_t *value;
} KeyValues;

/* Room for a sample sort of every agent. */
typedef struct SortBuffers {
    KeyValues sent, received;
    uint32_t *routed; /* places in `sent`, grouped by receiver */
} SortBuffers;

typedef struct Aabb {
    float min[AXES], max[AXES];
} Aabb;

/* What one worker finds in a loop. Only counts and extremes, so the order does not matter. */
typedef struct Tally {
    _Alignas(CACHE_LINE) uint64_t pairs_evaluated;
    uint64_t callback_nanoseconds;
    uint32_t sampled, cut_short; /* with and without the ghosts */
    uint32_t first_bad, kept;
    bool changed_an_id;
    uint64_t woken; /* for the next pass of contacts, some of them more than once */
    float max_radius;
    float longest_move_squared; /* m^2 */
    Aabb crowd;                 /* around those sampled */
} Tally;

typedef struct Mirror Mirror;

typedef struct Storage {
    uint32_t count, capacity;
    uint32_t removed; /* of `count`, those that wait for drove_drop_removed */
    ColumnSet present;
    Range image_columns; /* among the extra ones */
    /* After binning the front is sorted by (cell, id), an order that depends on nothing but where
     * the agents are. */
    Columns front, back;
    uint64_t *cell, *back_cell;
    uint64_t *sparse_cells; /* the last of each MAX_LANES cells; filled for far sight or a skin */
    bool mostly_unsorted;   /* most agents may have changed cell since the last bin */
    uint32_t *place;        /* by index; rebuilt only when the host needs it */
    bool places_are_current;
    HandleTable handles;
    SortBuffers sort;
    uint32_t *awake_runs[2]; /* see awake_in */
    void *block;

    Mirror *mirror; /* NULL unless the flock is on a device */
    Team *team;     /* the workers that pass over it */
    Tally *tallies; /* one per thread */
} Storage;

static inline ColumnSet agent_columns(const Storage *storage) {
    return storage->present & ~HANDLE_TABLE;
}

static inline KeyValues key_values_from(KeyValues items, uint32_t first) {
    return (KeyValues){items.key + first, items.value + first};
}

/* Makes room for `count` agents with at least these columns. On false nothing has changed. */
bool drove_storage_reserve(Storage *storage, Heap *heap, uint32_t count, ColumnSet columns);

/* Adds agents at the end, in reserved room: unbinned, at rest at the origin, with defaults. */
void drove_storage_append(Storage *storage, uint32_t count);

/* Sets part of a front column to what a new agent gets. */
void drove_storage_reset(Storage *storage, uint32_t column, uint32_t begin, uint32_t end);

/* For when ids have changed: the next bin sorts everyone afresh. */
void drove_storage_forget_cells(Storage *storage);

/* Exchanges the front and the back of these columns. */
void drove_storage_swap(Storage *storage, ColumnSet columns);

/* For when these columns and the cells have been written to the back in a new order. */
void drove_storage_commit_reordered(Storage *storage, ColumnSet columns);

/* Refills the padding that vector loads and searches read past the last agent. */
void drove_storage_pad(Storage *storage);

/* For assertions. */
bool drove_storage_is_aligned_and_padded(const Storage *storage);
bool drove_storage_is_sorted(const Storage *storage);

#endif
