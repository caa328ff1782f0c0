/* Every per-agent array of a flock, in one block of memory. */
#ifndef DROVE_STORAGE_H
#define DROVE_STORAGE_H

#include "base/memory.h"
#include "grid/radix_sort.h"

#include <stdbool.h>

/* The widest vector. Arrays are padded, and work is divided, in multiples of it. */
enum { MAX_LANES = 16 };

#define NOWHERE UINT32_MAX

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
        uint32_t *index; /* place in host order */
        uint32_t *seen, *profile, *group;
        float *force_x, *force_y, *max_speed;
        void *extra[DROVE_MAX_EXTRA_COLUMNS];
    };
    void *all[COLUMN_LIMIT];
} Columns;

/* What a handle points at. Odd generations are alive. */
typedef struct Slot {
    uint32_t generation;
    uint32_t index; /* in host order; in a free slot, the next free slot */
} Slot;

typedef struct Storage {
    uint32_t count, capacity;
    ColumnSet present;
    /* Each phase reads the front and writes the back, and then the two swap. The front is sorted by
     * (cell, index), an order that depends on nothing but where the agents were when binned. */
    Columns front, back;
    uint64_t *cell, *back_cell;
    /* Room for sorting. */
    Items posted, collected;
    uint32_t *routed;
    /* By host order. `place` is in the columns, and is rebuilt only when the host needs it. */
    uint32_t *place, *slot_of;
    bool places_known;
    Slot *slots;
    void *block;
} Storage;

/* Makes room for `count` agents with at least these columns. On false nothing has changed. */
bool drove_storage_reserve(Storage *storage, Heap *heap, uint32_t count, ColumnSet columns);

/* Makes these places at the end new agents: unbinned, at rest at the origin, with defaults. */
void drove_storage_clear(Storage *storage, uint32_t begin, uint32_t end);

/* Sets part of a front column to what a new agent gets. */
void drove_storage_reset(Storage *storage, uint32_t column, uint32_t begin, uint32_t end);

/* Exchanges the front and the back of these columns. */
void drove_storage_swap(Storage *storage, ColumnSet columns);

/* For when these columns and the cells have been written to the back in a new order. */
void drove_storage_take_back(Storage *storage, ColumnSet columns);

/* Refills the padding that vector loads and searches read past the last agent. */
void drove_storage_pad(Storage *storage);

#endif
