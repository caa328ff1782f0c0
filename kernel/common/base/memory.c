#include "base/memory.h"

#include <stdlib.h>

/* Sits just before each aligned block. */
typedef struct Receipt {
    void *memory;
    size_t bytes;
} Receipt;

void *drove_heap_take(Heap *heap, uint64_t bytes) {
    if (bytes > SIZE_MAX / 2) return NULL;
    size_t total = (size_t)bytes + sizeof(Receipt) + CACHE_LINE;
    char *memory = heap->allocate ? heap->allocate(heap->context, total) : malloc(total);
    if (!memory) return NULL;
    char *block = memory + sizeof(Receipt);
    block += (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE;
    ((Receipt *)block)[-1] = (Receipt){memory, total};
    heap->bytes_held += total;
    return block;
}

void drove_heap_return(Heap *heap, void *block) {
    if (!block) return;
    Receipt receipt = ((Receipt *)block)[-1];
    heap->bytes_held -= receipt.bytes;
    if (heap->release)
        heap->release(heap->context, receipt.memory, receipt.bytes);
    else
        free(receipt.memory);
}
