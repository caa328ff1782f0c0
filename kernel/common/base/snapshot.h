/* A copy of a flock or a simulation, to be put back in place. It keeps every block of their ledger
 * from the allocator, even one that is freed later, so that all pointers in the copy stay good. */
#ifndef DROVE_SNAPSHOT_H
#define DROVE_SNAPSHOT_H

#include "base/memory.h"

/* Some of the subject's memory. */
typedef struct Extent {
    void *at;
    size_t bytes;
} Extent;

typedef struct Piece {
    Extent extent;
    size_t offset;       /* in the copy */
    BlockHeader *header; /* NULL for one of the subject's own extents */
    uint64_t edition;
    bool is_wanted; /* in the copying that is under way */
} Piece;

enum { MAX_PARTS = 2, UNITS_WORTH_SHARING = 4 };

struct drove_snapshot {
    Heap heap;
    BlockHeader *subject; /* it holds this too, so that no other can come to the same address */
    bool is_whole;
    Piece *pieces; /* in the order of the copy */
    uint32_t count, capacity;
    char *copy;
    size_t bytes;
    drove_snapshot *parts[MAX_PARTS]; /* of a simulation's flocks */
};

/* Runs `task` over the copy's bytes, a unit at a time. */
typedef void (*Copier)(void *context, uint32_t units, drove_task task, void *task_context);

typedef struct Original {
    void *block; /* the flock or the simulation. It is in no ledger. */
    const Heap *heap;
    /* What is copied besides the ledger's blocks: parts of itself, and of blocks that are scratch.
     * Only for taking a snapshot. */
    const Extent *extents;
    uint32_t extent_count;
    Copier copy;
} Original;

/* Makes one if `*snapshot` is NULL, and refuses one of anything else. It then holds nothing. */
drove_status drove_begin_snapshot(const Original *original, drove_snapshot **snapshot,
                                  drove_error *error);
drove_status drove_fill_snapshot(const Original *original, drove_snapshot *snapshot,
                                 drove_error *error);

drove_status drove_check_snapshot(const void *block, const drove_snapshot *snapshot,
                                  drove_error *error);

void drove_put_back(const Original *original, const drove_snapshot *snapshot);

#endif
