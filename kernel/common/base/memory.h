/* Aligned blocks from the host's allocator. */
#ifndef DROVE_MEMORY_H
#define DROVE_MEMORY_H

#include <drove/kernel.h>

enum { CACHE_LINE = 64 };

typedef struct Heap {
    drove_allocate allocate; /* NULL for malloc and free */
    drove_release release;
    void *context;
    uint64_t bytes_held;
} Heap;

/* Aligned to a cache line. NULL when the allocator refuses. */
void *drove_heap_allocate(Heap *heap, uint64_t bytes);

/* NULL is allowed. */
void drove_heap_free(Heap *heap, void *block);

#endif
