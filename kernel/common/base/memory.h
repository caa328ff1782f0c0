/* Aligned blocks from the host's allocator. */
#ifndef DROVE_MEMORY_H
#define DROVE_MEMORY_H

#include <drove/kernel.h>
#include <stdbool.h>

enum { CACHE_LINE = 64 };

/* Sits just before each aligned block. */
typedef struct BlockHeader {
    void *memory;
    size_t bytes, usable;
    struct BlockHeader *next, **link; /* in a ledger; `link` is what points to it, or NULL */
    uint64_t edition;                 /* of its contents; see renew_edition */
    uint32_t holders;                 /* its heap, and the snapshots that need it */
    bool is_scratch;
} BlockHeader;

/* All the blocks of something that can be rolled back; see snapshot.h. It must not move. */
typedef struct Ledger {
    BlockHeader *first;
    uint64_t editions;
} Ledger;

typedef struct Heap {
    drove_allocate allocate; /* NULL for malloc and free */
    drove_release release;
    void *context;
    uint64_t bytes_held;
    Ledger *ledger; /* or NULL */
} Heap;

/* One that is counted apart. */
static inline Heap heap_like(Heap heap) {
    heap.bytes_held = 0;
    return heap;
}

static inline BlockHeader *header_of(const void *block) { return (BlockHeader *)block - 1; }

/* Snapshots then keep the block, and not what is in it. NULL is allowed. Returns the block. */
static inline void *as_scratch(void *block) {
    if (block) header_of(block)->is_scratch = true;
    return block;
}

/* For a large block that seldom changes, so that snapshots can pass over it. Once this has been
 * called, it must be called for every change. */
static inline void renew_edition(const Heap *heap, const void *block) {
    if (heap->ledger && block) header_of(block)->edition = ++heap->ledger->editions;
}

/* Aligned to a cache line. NULL when the allocator refuses. */
void *drove_heap_allocate(Heap *heap, uint64_t bytes);

/* Makes room in a growing array for `count` items, and keeps those that it has. On false nothing
 * has changed. */
bool drove_heap_reserve(Heap *heap, void **items, uint32_t *capacity, uint32_t count, size_t size);

/* NULL is allowed. */
void drove_heap_free(Heap *heap, void *block);

/* For snapshots. The last holder to let go of a block returns it to the allocator. */
void drove_list_block(Ledger *ledger, BlockHeader *header);
void drove_unlist_block(BlockHeader *header);
void drove_let_go(const Heap *heap, BlockHeader *header);

#endif
