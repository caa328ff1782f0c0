/* Aligned blocks from the host's allocator. */
#ifndef DROVE_MEMORY_H
#define DROVE_MEMORY_H

#include <drove/kernel.h>
#include <stdbool.h>

enum { CACHE_LINE = 64 };

typedef struct Heap {
    drove_allocate allocate; /* NULL for malloc and free */
    drove_release release;
    void *context;
    uint64_t bytes_held;
} Heap;

/* Aligned to a cache line. NULL when the allocator refuses. */
void *drove_heap_allocate(Heap *heap, uint64_t bytes);

/* Makes room in a growing array for `count` items, and keeps those that it has. On false nothing
 * has changed. */
bool drove_heap_reserve(Heap *heap, void **items, uint32_t *capacity, uint32_t count, size_t size);

/* NULL is allowed. */
void drove_heap_free(Heap *heap, void *block);

#endif
