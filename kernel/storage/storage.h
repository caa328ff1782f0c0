/* Every per-agent array of a flock, in one block of memory.
 *
 * A column is one such array. A place is a position in the columns, and an index is an agent's
 * position in host order. Each column has a front, which holds the agents, and a back, into which a
 * phase writes their next state before the two are swapped. */
#ifndef DROVE_STORAGE_H
#define DROVE_STORAGE_H

#include "base/memory.h"
#include "platform/team.h"

#include <stdbool.h>

/* The widest vector. Arrays are padded, and work is divided, in multiples of it. */
enum { MAX_LANES = 16 };

#define NO_INDEX UINT32_MAX

/* The cell key that sorts last. It marks agents that are not yet binned, and the CELL_PADDING
 * places past the end, so that a search needs no test for the end. */
#define NO_CELL UINT64_MAX
enum { CELL_PADDING = 64 };

enum {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_INDEX,
    COLUMN_SEEN,
    /* The rest exist only once they are used, so that a plain flock does not carry them. */
    COLUMN_PROFILE,
    COLUMN_GROUP,
    COLUMN_FORCE_X,
    COLUMN_FORCE_Y,
    COLUMN_MAX_SPEED,
    COLUMN_EXTRA,
    COLUMN_LIMIT = COLUMN_EXTRA + DROVE_MAX_EXTRA_COLUMNS
};

/* Bit n stands for column n. */
typedef uint32_t ColumnSet;
enum { MOVING_COLUMNS = 1 << COLUMN_X | 1 << COLUMN_Y | 1 << COLUMN_VX | 1 << COLUMN_VY };
enum { BASIC_COLUMNS = (1 << COLUMN_PROFILE) - 1, HANDLE_TABLE = 1 << COLUMN_LIMIT };

/* The 32-bit columns that travel with an agent through the sort. */
typedef union Columns {
    struct {
        float *x, *y, *vx, *vy;
        uint32_t *index;
        uint32_t *seen, *profile, *group;
        float *force_x, *force_y, *max_speed;
        void *extra[DROVE_MAX_EXTRA_COLUMNS];
    };
    void *all[COLUMN_LIMIT];
} Columns;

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
    float min_x, min_y, max_x, max_y;
} Aabb;

/* What one worker finds in a loop. Only counts and extremes, so the order does not matter. */
typedef struct Tally {
    _Alignas(CACHE_LINE) uint64_t pairs_evaluated;
    uint64_t callback_nanoseconds;
    uint32_t cut_short, first_bad, kept;
    Aabb crowd; /* around those cut short */
} Tally;

typedef struct Storage {
    uint32_t count, capacity;
    uint32_t removed; /* of `count`, those that wait for drove_drop_removed */
    ColumnSet present;
    /* After binning the front is sorted by (cell, index), an order that depends on nothing but
     * where the agents are. */
    Columns front, back;
    uint64_t *cell, *back_cell;
    uint64_t *sparse_cells; /* the last of each MAX_LANES cells; filled only for grid/disc.h */
    bool mostly_unsorted;   /* most agents may have changed cell since the last bin */
    uint32_t *place;        /* by index; rebuilt only when the host needs it */
    bool places_are_current;
    HandleTable handles;
    SortBuffers sort;
    void *block;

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
